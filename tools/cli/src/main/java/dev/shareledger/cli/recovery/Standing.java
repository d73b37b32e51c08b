package dev.shareledger.cli.recovery;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Follows a log's recovery, and shows how it stands. */
record Standing(Terminal terminal, Client client, String cluster) {
  private static final Duration PAUSE = Duration.ofMillis(250);
  private static final int STRANDED_SHOWN = 20;

  Route route() {
    return Route.commands(cluster).then("recovery");
  }

  /** Asks until no work is going on. */
  Json awaitEnd() {
    Json report = client.get(route());
    try (Progress progress = new Progress(terminal, report.text("state"))) {
      while (Set.of("Recovering", "Restoring").contains(report.text("state"))) {
        progress.update(report.get("done").number(), report.get("total").number());
        Client.sleep(PAUSE);
        report = client.get(route());
      }
    }
    return report;
  }

  /** Returns the exit code: 0 only for a log that takes commands. */
  int show(Json report, OutputOptions output) {
    output
        .printer(terminal, true)
        .add(report, "cluster/" + cluster, () -> describe(report, output.isWide()));
    return switch (report.text("state")) {
      case "Whole" -> Exit.OK;
      case "TailLost", "Failed" -> Exit.ERROR;
      default -> Exit.UNAVAILABLE;
    };
  }

  private void describe(Json report, boolean wide) {
    List<String> note = report.text("checkpoint").lines().toList();
    new Table()
        .field("Cluster", cluster)
        .field("State", report.text("state"))
        .field("Log", report.text("size") + " events under " + report.text("origin"))
        .field(
            "Published", note.size() < 2 ? "unknown" : note.get(1) + " events under " + note.get(0))
        .print(terminal, "");
    terminal.print(report.text("detail"));
    Json loss = report.get("loss");
    if (loss.get("strandedCount").number() > 0) {
      describeStranded(loss, wide);
    }
    if (loss.isPresent()) {
      terminal.note(
          "Bring them back with `restore`, or go on without them: accept-loss --keep "
              + report.text("size")
              + " --freeze --reason TEXT");
    }
  }

  private void describeStranded(Json loss, boolean wide) {
    List<Json> events = loss.get("stranded").items();
    events = wide ? events : events.subList(0, Math.min(events.size(), STRANDED_SHOWN));
    long count = loss.get("strandedCount").number();
    terminal.print(
        "Kafka has "
            + count
            + " of them, which cannot be applied without those before"
            + (count > events.size() ? "; these are the first:" : ":"));
    Table table = new Table().row("POSITION", "TIME", "TYPE", "SUBJECT", "ACTOR", "SHARES");
    for (Json event : events) {
      table.row(
          event.text("position"),
          Cells.time(event.get("time")),
          event.text("type").replaceFirst("^dev\\.shareledger\\.(.*)\\.v\\d+$", "$1"),
          event.text("subject"),
          event.text("actor"),
          Cells.join(event.get("shares"), Json::text));
    }
    table.print(terminal, "  ");
  }
}
