package dev.shareledger.audit.shares;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Finds shares in the order of their grants. Those held during a window are the holders at its
 * start, which the interval index gives, and then those granted within it, which the term index
 * gives.
 */
final class ShareSearch {
  private static final Map<Term, String> CONDITIONS =
      Map.of(
          Term.SHARE,
          "id = :shareId",
          Term.CLAIM,
          "claim = :claim",
          Term.NODE,
          "node = :node",
          Term.POOL,
          "pool = :pool",
          Term.DEVICE,
          ":device in (device, device_uuid)",
          Term.ACTOR,
          "actor = :actor");

  /** The next key is the first place that has not been looked at. */
  record Found(List<ShareRow> rows, @Nullable String next) {}

  private final Reading reading;
  private final Filters filters;
  private final @Nullable String state;
  private final int limit;
  private final long fromPosition;
  private final int fromOrdinal;

  ShareSearch(Reading reading, Filters filters, @Nullable String state, int limit, String key) {
    this.reading = reading;
    this.filters = filters;
    this.state = state;
    this.limit = limit;
    String[] parts = (key.isEmpty() ? "0.0" : key).split("\\.");
    fromPosition = Long.parseLong(parts[0]);
    fromOrdinal = Integer.parseInt(parts[1]);
  }

  Found find() {
    if ("Allocated".equals(state)) {
      return cut(
          select(
              "views.shares",
              "view_id = :view and to_position is null and from_position <= :at",
              reading.last(),
              List.of()),
          null);
    }
    long start =
        Math.min(
            requireNonNullElse(reading.window().at(), reading.window().start()), reading.last());
    List<ShareRow> rows = new ArrayList<>();
    if (fromPosition <= start) {
      rows.addAll(select("views.shares_at(:view, :at)", "true", start, List.of()));
    }
    if (rows.size() > limit) {
      return cut(rows, null);
    }
    List<List<String>> groups = new ArrayList<>(filters.termGroups());
    groups.add(List.of(Term.TYPE.of("share.allocated")));
    TermSearch.Found grants =
        new TermSearch(reading, groups)
            .find(Math.max(start + 1, fromPosition), reading.last(), limit + 1);
    rows.addAll(
        select(
            "views.shares",
            "view_id = :view and from_position = any(:positions)",
            start,
            grants.positions()));
    return cut(rows, grants.next() == null ? null : grants.next() + ".0");
  }

  private Found cut(List<ShareRow> rows, @Nullable String next) {
    return rows.size() > limit
        ? new Found(rows.subList(0, limit), rows.get(limit).key())
        : new Found(rows, next);
  }

  /** Only text from this class goes into the statement; the caller's is bound. */
  private List<ShareRow> select(String source, String condition, long at, List<Long> positions) {
    StringJoiner where =
        new StringJoiner(" and ")
            .add(condition)
            .add("(from_position, ordinal) >= (:position, :ordinal)");
    Map<String, Object> values =
        new HashMap<>(
            Map.of(
                "view",
                reading.view().id(),
                "at",
                at,
                "positions",
                positions.toArray(Long[]::new),
                "position",
                fromPosition,
                "ordinal",
                fromOrdinal,
                "limit",
                limit + 1));
    filters
        .values()
        .forEach(
            (term, value) -> {
              if (term != Term.TENANT) {
                where.add(requireNonNull(CONDITIONS.get(term)));
                values.put(term.parameter(), value);
              }
            });
    if (filters.tenants().only() != null) {
      where.add("tenant = any(:tenants)");
      values.put("tenants", filters.tenants().only().toArray(String[]::new));
    }
    if (state != null) {
      where.add("state = :state");
      values.put("state", state);
    }
    return reading
        .sql()
        .sql(
            "select * from "
                + source
                + " where "
                + where
                + " order by from_position, ordinal limit :limit")
        .params(values)
        .query(ShareRow::of)
        .list();
  }
}
