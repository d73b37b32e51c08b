package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures how long claims hold the writer: on a nearly full fleet and one a tenth of its size, and
 * when they are hopeless.
 */
@Command(
    name = "allocator",
    description = "Measure how the time to decide a claim grows with the fleet.")
final class AllocatorCommand extends Measurement {
  private static final int MIN_NODES = 100;
  private static final int MAX_NODES = 20_000;
  private static final int MAX_CLAIMS = 1_000_000;
  // Both fleets take turns, so that a slow spell of the machine hits both.
  private static final int ROUNDS = 20;
  private static final int CLAIMS_FOR_EACH_HOPELESS = 20;

  @Option(names = "--nodes", paramLabel = "N", description = "In the larger fleet (default: 5000).")
  int nodes = 5_000;

  @Option(
      names = "--claims",
      paramLabel = "N",
      description = "Measured of each kind, after as many to warm up (default: 4000).")
  int claims = 4_000;

  private final Set<String> faults = new LinkedHashSet<>();

  AllocatorCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    requireCount("--nodes", nodes, MIN_NODES, MAX_NODES);
    requireCount("--claims", claims, ROUNDS, MAX_CLAIMS);
    Table table =
        new Table()
            .row(
                "CLAIM", nodes / 10 + " NODES", nodes + " NODES", "RATIO", "P99", "FIRST", "EVENT");
    List<Json> fleets = onFullFleets(table);
    table.row("HOPELESS", "MEDIAN", "SLOWEST", "", "", "FIRST", "OUTCOME");
    List<Json> hopeless = hopeless(table);
    Json json =
        Json.object(
            "nodes", nodes,
            "claims", claims,
            "fullFleets", fleets,
            "hopeless", hopeless,
            "processors", Runtime.getRuntime().availableProcessors(),
            "verified", faults.isEmpty(),
            "faults", List.copyOf(faults));
    return report(json, table, List.copyOf(faults));
  }

  private List<Json> onFullFleets(Table table) {
    terminal.note("Filling fleets of " + nodes / 10 + " and " + nodes + " nodes ...");
    Map<Boolean, List<Desk>> desks = new HashMap<>();
    Map<Trial, List<Stopwatch>> watches = new LinkedHashMap<>();
    for (Trial trial : Trial.ON_FULL_FLEETS) {
      List<Desk> pair =
          desks.computeIfAbsent(
              trial.shareable(),
              shareable ->
                  List.of(FullFleet.of(nodes / 10, shareable), FullFleet.of(nodes, shareable)));
      watches.put(trial, pair.stream().map(desk -> new Stopwatch(desk, trial, faults)).toList());
    }
    terminal.note("Deciding claims ...");
    measure(watches.values().stream().flatMap(List::stream).toList(), claims / ROUNDS);
    List<Json> rows = new ArrayList<>();
    watches.forEach(
        (trial, pair) -> {
          BigDecimal ratio =
              BigDecimal.valueOf(pair.get(1).medianNanos())
                  .divide(BigDecimal.valueOf(pair.get(0).medianNanos()), 2, RoundingMode.HALF_UP);
          Json small = pair.get(0).json();
          Json large = pair.get(1).json();
          rows.add(
              Json.object("claim", trial.name(), "small", small, "large", large, "ratio", ratio));
          table.row(
              trial.name(),
              time(small, "p50Micros"),
              time(large, "p50Micros"),
              ratio.toString(),
              time(large, "p99Micros"),
              time(large, "firstMicros"),
              large.text("eventBytes") + " B");
        });
    return rows;
  }

  private List<Json> hopeless(Table table) {
    List<Stopwatch> watches =
        Trial.HOPELESS.stream()
            .map(
                each ->
                    new Stopwatch(
                        FullFleet.alike(each.nodes(), each.trial().shareable(), each.roots()),
                        each.trial(),
                        faults))
            .toList();
    measure(watches, Math.max(1, claims / ROUNDS / CLAIMS_FOR_EACH_HOPELESS));
    List<Json> rows = new ArrayList<>();
    for (Trial.Hopeless each : Trial.HOPELESS) {
      Json times = watches.get(rows.size()).json();
      rows.add(Json.object("claim", each.trial().name(), "times", times));
      table.row(
          each.trial().name(),
          time(times, "p50Micros"),
          time(times, "maxMicros"),
          "",
          "",
          time(times, "firstMicros"),
          times.text("outcome"));
    }
    return rows;
  }

  private static void measure(List<Stopwatch> watches, int claimsInRound) {
    for (int round = 0; round < 2 * ROUNDS; round++) {
      if (round == ROUNDS) {
        watches.forEach(Stopwatch::reset);
      }
      watches.forEach(watch -> watch.run(claimsInRound));
    }
  }

  private static String time(Json times, String field) {
    return new BigDecimal(times.text(field)).movePointLeft(3) + " ms";
  }
}
