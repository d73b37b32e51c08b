package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Measures queries, a rebuild and verification on a ledger, and first on one a tenth of its size.
 */
@Command(
    name = "history",
    description = "Measure queries, a rebuild and verification on a long log.")
final class HistoryCommand extends Bench {
  private static final int MIN_EVENTS = 3_000;
  private static final int MAX_EVENTS = 10_000_000;
  private static final int MAX_QUERIES = 1_000_000;

  @Option(
      names = "--events",
      paramLabel = "N",
      description = "In the longer log (default: 1000000).")
  int events = 1_000_000;

  @Option(
      names = "--queries",
      paramLabel = "N",
      description = "Measured of each kind (default: 3000).")
  int queries = 3_000;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Queries before measuring, on each log (default: 1m).")
  Duration warmup = Duration.ofMinutes(1);

  HistoryCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void checkFlags() {
    requireCount("--events", events, MIN_EVENTS, MAX_EVENTS);
    requireCount("--queries", queries, 1, MAX_QUERIES);
    requireWarmup(warmup);
  }

  @Override
  int measure(Endpoint endpoint) throws IOException, InterruptedException {
    List<String> faults = new ArrayList<>();
    List<Json> runs = new ArrayList<>();
    Path export = HistoryRun.exportIn(tempFolder());
    for (int size : List.of(events / 10, events)) {
      runs.add(
          new HistoryRun(terminal, endpoint, new MadeLedger(size), export, faults)
              .measure(warmup, queries));
    }
    Json json =
        Json.object(
            "runs",
            runs,
            "queries",
            queries,
            "processors",
            Runtime.getRuntime().availableProcessors(),
            "verified",
            faults.isEmpty(),
            "faults",
            faults);
    return report(json, table(runs, faults.isEmpty()), faults);
  }

  private static Table table(List<Json> runs, boolean verified) {
    Table table = new Table();
    BiConsumer<String, Function<Json, String>> row =
        (label, cell) -> table.row(label + ":", cell.apply(runs.get(0)), cell.apply(runs.get(1)));
    row.accept("Events", run -> run.text("events"));
    row.accept("History of a ShareID", run -> Report.latencyText(run.get("millis", "share")));
    row.accept(
        "A tenant's page of " + Questions.PAGE,
        run -> Report.latencyText(run.get("millis", "tenant")));
    row.accept(
        "A device's holders at a time", run -> Report.latencyText(run.get("millis", "holders")));
    row.accept(
        "Checkpoint after a command", run -> Report.latencyText(run.get("millis", "checkpoint")));
    row.accept("Rebuild", run -> run.text("eventsPerSecond", "rebuild") + " events a second");
    row.accept("Offline verify", run -> run.text("eventsPerSecond", "verify") + " events a second");
    row.accept("Export", run -> run.text("eventsPerSecond", "export") + " events a second");
    row.accept("Restore", run -> run.text("eventsPerSecond", "restore") + " events a second");
    return table.field("Verified", verified ? "every answer is what the log says" : "NO");
  }
}
