package dev.shareledger.audit.diff;

import dev.shareledger.audit.shares.ShareRow;
import dev.shareledger.audit.shares.ShareTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * A share that is held at one of the moments only, or at both with different sizes.
 *
 * @param share as it stood at the later moment at which it was held
 * @param before null unless it was resized
 */
record ShareChange(String change, ShareRow share, @Nullable ShareRow before) implements Change {
  static final String PREFIX = "share ";

  /** In the order of their grants, so the gained come last. */
  static List<? extends Change> find(ShareTable shares, long from, long to, int limit) {
    List<ShareChange> changes = new ArrayList<>();
    shares
        .asOf(from)
        .heldAtButNotAt(from, to, limit)
        .forEach(row -> changes.add(new ShareChange("Lost", row, null)));
    List<ShareRow> earlier = shares.resizedBetween(from, to, limit);
    List<ShareRow> later =
        earlier.isEmpty() ? earlier : shares.asOf(to).resizedBetween(from, to, limit);
    for (int i = 0; i < later.size(); i++) {
      changes.add(new ShareChange("Resized", later.get(i), earlier.get(i)));
    }
    if (changes.size() < limit) {
      shares
          .asOf(to)
          .heldAtButNotAt(to, from, limit - changes.size())
          .forEach(row -> changes.add(new ShareChange("Gained", row, null)));
    }
    return changes.stream()
        .sorted(Comparator.comparing(ShareChange::share, ShareRow.IN_ORDER))
        .limit(limit)
        .toList();
  }

  @Override
  public String key() {
    return PREFIX + share.key();
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    out.writeStringProperty("kind", "Share");
    out.writeStringProperty("change", change);
    out.writeObjectPropertyStart("share");
    share.writeMembers(out);
    out.writeEndObject();
    if (before != null) {
      out.writePOJOProperty("previouslyGranted", before.members().get("granted"));
    }
  }
}
