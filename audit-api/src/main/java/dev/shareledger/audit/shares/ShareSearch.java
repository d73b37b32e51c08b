package dev.shareledger.audit.shares;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds shares in the order of their grants. Those held during a window are the holders at its
 * start, which the interval index gives, and then those granted within it, which the term index
 * gives.
 */
public final class ShareSearch {
  /** The next key is the first place that has not been looked at. */
  public record Found(List<ShareRow> rows, @Nullable String next) {}

  private final Reading reading;
  private final Filters filters;
  private final @Nullable ShareState state;
  private final int limit;
  private final ShareTable table;

  public ShareSearch(
      Reading reading, Filters filters, @Nullable ShareState state, int limit, String key) {
    this.reading = reading;
    this.filters = filters;
    this.state = state;
    this.limit = limit;
    table = new ShareTable(reading, filters, key);
    table.keepOnly(state);
  }

  public Found find() {
    long last = reading.last();
    long start =
        Math.min(requireNonNullElse(reading.window().at(), reading.window().start()), last);
    if (table.isNamed()) {
      return cut(table.named(start, last, limit + 1), null);
    }
    boolean mayBeFreed =
        state == null || state == ShareState.RELEASED || state == ShareState.FAILED;
    if (!mayBeFreed && reading.window().at() == null) {
      return cut(table.open(last, limit + 1), null);
    }
    List<ShareRow> rows = new ArrayList<>();
    if (table.fromPosition() <= start) {
      rows.addAll(table.heldAt(start, limit + 1));
    }
    if (rows.size() > limit || start == last) {
      return cut(rows, null);
    }
    TermSearch.Found grants = grants(Math.max(start + 1, table.fromPosition()), last);
    rows.addAll(table.grantedAt(grants.positions(), limit + 1));
    return cut(rows, grants.next() == null ? null : grants.next() + ".0");
  }

  /** Failures are rare, so they have an index of their own. */
  private TermSearch.Found grants(long first, long last) {
    if (state == ShareState.FAILED) {
      List<Long> failed = table.grantsThatFailed(first, last, limit + 1);
      return new TermSearch.Found(failed, failed.size() > limit ? failed.get(limit) + 1 : null);
    }
    List<List<String>> groups = new ArrayList<>(filters.termGroups());
    groups.add(List.of(Term.TYPE.of("share.allocated")));
    return new TermSearch(reading, groups).find(first, last, limit + 1);
  }

  private Found cut(List<ShareRow> rows, @Nullable String next) {
    return rows.size() > limit
        ? new Found(rows.subList(0, limit), rows.get(limit).key())
        : new Found(rows, next);
  }
}
