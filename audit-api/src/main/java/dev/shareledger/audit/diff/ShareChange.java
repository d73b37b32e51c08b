package dev.shareledger.audit.diff;

import dev.shareledger.audit.shares.ShareRow;
import dev.shareledger.audit.shares.ShareTable;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A share that is held at one of the moments only. */
record ShareChange(boolean gained, ShareRow share) implements Change {
  static final String PREFIX = "share ";

  /** The lost come first, since they were granted first. */
  static List<Change> find(ShareTable shares, long from, long to, int limit) {
    List<Change> changes = new ArrayList<>();
    shares.heldAtButNotAt(from, to, limit).forEach(row -> changes.add(new ShareChange(false, row)));
    if (changes.size() < limit) {
      shares
          .heldAtButNotAt(to, from, limit - changes.size())
          .forEach(row -> changes.add(new ShareChange(true, row)));
    }
    return changes;
  }

  @Override
  public String key() {
    return PREFIX + share.key();
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    out.writeStringProperty("kind", "Share");
    out.writeStringProperty("change", gained ? "Gained" : "Lost");
    out.writeObjectPropertyStart("share");
    share.writeMembers(out);
    out.writeEndObject();
  }
}
