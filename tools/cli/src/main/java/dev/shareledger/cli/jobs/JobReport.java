package dev.shareledger.cli.jobs;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.List;

/** A job, for people. */
record JobReport(Terminal terminal, Json job) {
  private static final int CELL_LENGTH = 60;

  static String label(String id) {
    return "job/" + id;
  }

  /** Also takes what {@code -o name} prints. */
  static String id(String word) {
    return word.replaceFirst("^jobs?/", "");
  }

  /** Says how a job has ended, and returns the exit code for that. */
  int conclude(Printer printer) {
    String label = label(job.text("id"));
    boolean succeeded = job.text("state").equals("Succeeded");
    printer.add(
        job,
        label,
        () -> {
          if (succeeded) {
            terminal.print(label + " " + result());
            showDifferences();
          }
        });
    if (!succeeded) {
      String why = job.text("error");
      throw Failure.error(label + (why.isEmpty() ? " was cancelled" : " failed: " + why));
    }
    Json comparison = job.get("comparison");
    return comparison.isPresent() && !comparison.get("identical").isTrue() ? Exit.ERROR : Exit.OK;
  }

  void describe(Printer printer) {
    printer.add(
        job,
        label(job.text("id")),
        () -> {
          new Table()
              .field("Job", job.text("id"))
              .field("Kind", job.text("kind"))
              .field("State", job.text("state"))
              .field("Events", job.text("done") + " of " + job.text("total"))
              .field("Topic", job.text("topic"))
              .field("Actor", job.text("actor"))
              .field("On behalf of", job.text("onBehalfOf"))
              .field("Reason", job.text("reason"))
              .field("Reference", job.text("reference"))
              .field("Started", Cells.time(job.get("createdAt")))
              .field("Ended", Cells.time(job.get("finishedAt")))
              .field("Error", job.text("error"))
              .field("Result", job.text("state").equals("Succeeded") ? result() : "")
              .print(terminal, "");
          showDifferences();
        });
  }

  private String result() {
    Json comparison = job.get("comparison");
    if (comparison.isPresent()) {
      int count = comparison.get("differences").items().size();
      String found =
          count == 0
              ? "no difference"
              : (comparison.get("truncated").isTrue() ? "more than " : "")
                  + count
                  + (count == 1 ? " difference" : " differences");
      return "found "
          + found
          + " between the views and the log, up to position "
          + comparison.text("position");
    }
    return job.get("topic").isPresent()
        ? "published events "
            + job.text("from")
            + " to "
            + job.text("to")
            + " on "
            + job.text("topic")
        : "rebuilt the views from " + job.text("total") + " events";
  }

  private void showDifferences() {
    List<Json> differences = job.get("comparison", "differences").items();
    if (differences.isEmpty()) {
      return;
    }
    Table table = new Table().row("KIND", "TABLE", "POSITION", "KEY", "COLUMN", "LIVE", "LOG");
    for (Json each : differences) {
      table.row(
          each.text("kind"),
          each.text("table"),
          each.text("position"),
          Cells.pairs(each.get("key")),
          each.text("column"),
          cell(each, "live"),
          cell(each, "log"));
    }
    table.print(terminal, "");
  }

  /** A whole row is too wide for a table; {@code -o json} has it. */
  private static String cell(Json difference, String side) {
    String text = difference.text(side);
    if (!difference.get("column").isPresent()) {
      return text.isEmpty() ? "" : "(row)";
    }
    return text.codePointCount(0, text.length()) > CELL_LENGTH
        ? text.substring(0, text.offsetByCodePoints(0, CELL_LENGTH)) + "..."
        : text;
  }
}
