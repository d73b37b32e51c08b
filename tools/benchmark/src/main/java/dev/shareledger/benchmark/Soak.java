package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The laps of a soak. A figure is flat unless the median of the last third is well above that of
 * the first.
 */
record Soak(List<Lap> laps) {
  /** Times are in milliseconds, and sizes in MiB. */
  record Lap(
      double rate,
      double p50,
      double p99,
      double viewP99,
      double heap,
      double resident,
      double threads,
      double database,
      long retries) {
    private static final double MIB = 1 << 20;

    static Lap of(Heat.Watched watched, Footprint footprint, long databaseBytes) {
      Results results = watched.outcome().results();
      return new Lap(
          watched.outcome().rate(),
          results.allocations().microsAt(50) / 1e3,
          results.allocations().microsAt(99) / 1e3,
          watched.viewMicros().getValueAtPercentile(99) / 1e3,
          footprint.liveBytes() / MIB,
          footprint.residentBytes() / MIB,
          footprint.threads(),
          databaseBytes / MIB,
          results.errors().values().stream().mapToLong(Long::longValue).sum());
    }

    Json json() {
      Json json = Json.object();
      for (Column column : COLUMNS) {
        json =
            json.with(
                column.key(), new BigDecimal(Standings.plain(column.of().applyAsDouble(this))));
      }
      return json;
    }
  }

  /** Latency may grow more than memory, since a shared machine's speed drifts. */
  private record Column(String key, String heading, ToDoubleFunction<Lap> of, double maxGrowth) {}

  private static final double ANY = Double.POSITIVE_INFINITY;
  private static final List<Column> COLUMNS =
      List.of(
          new Column("allocationsPerSecond", "ALLOCATIONS/S", Lap::rate, ANY),
          new Column("p50Millis", "P50 MS", Lap::p50, 1.5),
          new Column("p99Millis", "P99 MS", Lap::p99, 1.5),
          new Column("viewP99Millis", "VIEW P99 MS", Lap::viewP99, 1.5),
          new Column("liveHeapMiB", "LIVE HEAP MIB", Lap::heap, 1.1),
          new Column("residentMiB", "RESIDENT MIB", Lap::resident, 1.1),
          new Column("threads", "THREADS", Lap::threads, 1.1),
          new Column("databaseMiB", "DATABASE MIB", Lap::database, ANY),
          new Column("retries", "RETRIES", Lap::retries, ANY));

  List<String> faults() {
    List<String> faults = new ArrayList<>();
    int third = laps.size() / 3;
    for (Column column : COLUMNS) {
      double early = median(column, laps.subList(0, third));
      double late = median(column, laps.subList(laps.size() - third, laps.size()));
      if (late > early * column.maxGrowth()) {
        faults.add(
            column.key() + " grew from " + Standings.plain(early) + " to " + Standings.plain(late));
      }
    }
    return faults;
  }

  private static double median(Column column, List<Lap> some) {
    return Standings.Spread.of(some.stream().map(column.of()::applyAsDouble).toList()).median();
  }

  Json json() {
    return Json.object("laps", laps.stream().map(Lap::json).toList(), "flat", faults().isEmpty());
  }

  Table table() {
    Table table = new Table().row(COLUMNS.stream().map(Column::heading).toList());
    laps.forEach(
        lap ->
            table.row(
                COLUMNS.stream()
                    .map(column -> Standings.plain(column.of().applyAsDouble(lap)))
                    .toList()));
    return table;
  }
}
