package dev.shareledger.store.log;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.Rows;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/**
 * Finds the place of a time in a log. Recorded time never runs backwards, so bisecting positions
 * needs no index on it. But no hash covers the column that is bisected, so the events on both sides
 * of the answer must confirm it with their own time.
 */
final class Timeline {
  // An event's time and sequence come before anything long.
  private static final String BISECT =
      """
      with recursive span (low, high) as (
        select 0::bigint, :size::bigint
        union all
        select case when early then middle + 1 else low end, case when early then high else middle end
        from (
          select low, high, (low + high) / 2 as middle, (
            select recorded_at < ledger.from_micros(:micros) from ledger.events
            where cluster_id = :cluster and position = (low + high) / 2
          ) as early
          from span where low < high offset 0
        ) step
      )
      select low as count, side, (
        select substring(body for 4096) from ledger.events where cluster_id = :cluster and position = side
      ) as start
      from span, generate_series(greatest(low - 1, 0), least(low, :size - 1)) side where low = high
      """;

  private Timeline() {}

  static long countBefore(JdbcClient sql, int cluster, Instant time, long size) {
    // The column holds whole microseconds.
    long micros = Rows.micros(time.plusNanos(999));
    return sql
        .sql(BISECT)
        .param("cluster", cluster)
        .param("size", size)
        .param("micros", micros)
        .query(
            (row, n) -> {
              long count = row.getLong("count");
              long side = row.getLong("side");
              if (Rows.micros(ownTime(side, row.getBytes("start"))) < micros != side < count) {
                throw new DamagedLogException(side, "has another time than its row's recorded_at");
              }
              return count;
            })
        .list()
        .stream()
        .findFirst()
        .orElse(0L);
  }

  private static Instant ownTime(long position, byte @Nullable [] start) {
    if (start == null) {
      throw new DamagedLogException(position, "is missing from the log");
    }
    Map<String, String> attributes = new HashMap<>();
    try (JsonParser in = LedgerJson.MAPPER.createParser(start)) {
      in.nextToken();
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        attributes.put(name, in.nextStringValue());
        String time = attributes.get("time");
        String sequence = attributes.get("sequence");
        if (time != null && sequence != null) {
          if (Long.parseLong(sequence) != position) {
            throw new DamagedLogException(position, "is out of its place");
          }
          return Instant.parse(time);
        }
      }
    } catch (JacksonException | DateTimeException | NumberFormatException e) {
      throw new DamagedLogException(position, "cannot be read");
    }
    throw new DamagedLogException(position, "has no time or no sequence");
  }
}
