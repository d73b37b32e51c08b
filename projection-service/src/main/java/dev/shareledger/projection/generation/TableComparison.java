package dev.shareledger.projection.generation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.projection.generation.Comparison.Difference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One table's differences between two generations. A first pass sums hashes of the rows for each
 * stretch of the log, which needs no sort; only the stretches that differ are then read in full.
 */
final class TableComparison {
  private static final int STRETCH_BITS = 8;
  private static final int MAX_VALUE_LENGTH = 1_000;
  private static final int LEAD_LENGTH = 100;

  // Postings are cut by batch, and no two fillings have the same batches.
  private static final ViewTable POSTINGS =
      new ViewTable(
          "postings",
          List.of("term", "position", "within_last_position"),
          List.of("term", "position"));
  private static final String EACH_POSTING =
      """
      (select view_id, term, unnest(positions) as position,
        last_position = positions[cardinality(positions)] as within_last_position from views.postings) p
      """;

  /** A row that one side has more often than the other. */
  private record Row(@Nullable Long position, List<@Nullable String> values, boolean live) {}

  private final JdbcClient sql;
  private final ViewTable table;
  private final String from;
  private final String side;
  private final String position;
  private final String stretch;

  TableComparison(JdbcClient sql, ViewTable stored, int live, int fromLog) {
    this.sql = sql;
    boolean postings = stored.name().equals(POSTINGS.name());
    table = postings ? POSTINGS : stored;
    from =
        " from %s where view_id in (%d, %d) "
            .formatted(postings ? EACH_POSTING : table.qualified(), live, fromLog);
    side = "case view_id when " + live + " then 1 else -1 end";
    position =
        Stream.of("from_position", "position")
            .filter(table.columns()::contains)
            .findFirst()
            .map(ViewTable::quote)
            .orElse("null::bigint");
    stretch = "coalesce(" + position + " >> " + STRETCH_BITS + ", -1)";
  }

  /** The earliest differences: all of them, or at least this many. */
  List<Difference> first(int wanted) {
    // The seed is new each time, so that no edit can be made to hash alike.
    Long[] stretches =
        sql.sql(
                "select %s %s group by 1 having sum((hashtextextended(row(%s)::text, ?) >> 1) * %s) <> 0 order by 1 limit ?"
                    .formatted(stretch, from, list(table.columns(), ""), side))
            .params(ThreadLocalRandom.current().nextLong(), wanted)
            .query((row, n) -> row.getLong(1))
            .list()
            .toArray(Long[]::new);
    if (stretches.length == 0) {
      return List.of();
    }
    List<Row> rows =
        sql.sql(
                """
                select %s, array[%s], array[%s], sum(%s) > 0 %s and %s = any(?)
                group by 1, 2, 3 having sum(%4$s) <> 0 order by 1, 2, 4 desc limit ?
                """
                    .formatted(
                        position,
                        list(table.key(), "::text"),
                        list(table.columns(), "::text"),
                        side,
                        from,
                        stretch))
            .params(stretches, 2 * wanted)
            .query(
                (row, n) ->
                    new Row(
                        row.getObject(1, Long.class),
                        Arrays.asList((String[]) row.getArray(3).getArray()),
                        row.getBoolean(4)))
            .list();
    return differences(rows);
  }

  private static String list(List<String> columns, String cast) {
    return columns.stream()
        .map(column -> ViewTable.quote(column) + cast)
        .collect(Collectors.joining(", "));
  }

  /** The two sides of a changed row are neighbours, the live one first. */
  private List<Difference> differences(List<Row> rows) {
    List<Difference> found = new ArrayList<>();
    Deque<Row> rest = new ArrayDeque<>(rows);
    while (!rest.isEmpty()) {
      Row row = rest.remove();
      Map<String, @Nullable String> key = named(row, table.key());
      Row next = rest.peek();
      if (row.live() && next != null && !next.live() && key.equals(named(next, table.key()))) {
        addChanges(found, row, rest.remove());
      } else {
        String whole = cut(LedgerJson.MAPPER.writeValueAsString(named(row, table.columns())), 0);
        found.add(
            row.live()
                ? new Difference("Extra", table.name(), key, row.position(), null, whole, null)
                : new Difference("Missing", table.name(), key, row.position(), null, null, whole));
      }
    }
    return found;
  }

  private void addChanges(List<Difference> found, Row live, Row log) {
    for (int i = 0; i < table.columns().size(); i++) {
      String is = live.values().get(i);
      String should = log.values().get(i);
      if (!Objects.equals(is, should)) {
        int at =
            is == null || should == null
                ? 0
                : Arrays.mismatch(is.toCharArray(), should.toCharArray());
        found.add(
            new Difference(
                "Changed",
                table.name(),
                named(log, table.key()),
                log.position(),
                table.columns().get(i),
                cut(is, at),
                cut(should, at)));
      }
    }
  }

  private Map<String, @Nullable String> named(Row row, List<String> columns) {
    Map<String, @Nullable String> named = new LinkedHashMap<>();
    columns.forEach(
        column -> named.put(column, cut(row.values().get(table.columns().indexOf(column)), 0)));
    return named;
  }

  /** A long value is shown from just before the place where it differs. */
  private static @Nullable String cut(@Nullable String value, int at) {
    if (value == null || value.length() <= MAX_VALUE_LENGTH) {
      return value;
    }
    int start = Math.max(0, at - LEAD_LENGTH);
    int end = Math.min(value.length(), start + MAX_VALUE_LENGTH);
    // Through UTF-8, which replaces half of a surrogate pair at either end.
    String part = new String(value.substring(start, end).getBytes(UTF_8), UTF_8);
    return (start > 0 ? "..." : "") + part + (end < value.length() ? "..." : "");
  }
}
