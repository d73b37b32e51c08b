package dev.shareledger.cli.pods;

import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints how nominations have fared, beside the pods that had none. */
@Command(
    name = "nominations",
    description = "Report on nominations and preemption, by priority and algorithm.",
    footer = {
      "",
      "Times are the median and p99. The rows of (none) are pods that had no nomination."
    })
public final class NominationsCommand extends Verb {
  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only this tenant.")
  @Nullable String tenant;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Only since then: " + Moments.HELP)
  @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Only until then.")
  @Nullable Instant to;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public NominationsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Client client = server.connect(terminal);
    Route route =
        view.open(terminal, client, server.cluster(terminal))
            .route("nominations")
            .with("tenant", tenant)
            .with("from", from)
            .with("to", to);
    Printer printer = output.printer(terminal, false);
    List<List<String>> rows = new ArrayList<>();
    client
        .get(route)
        .get("items")
        .items()
        .forEach(
            item ->
                printer.add(
                    item,
                    item.text("priority") + "/" + item.text("algorithm"),
                    () -> rows.add(cells(item))));
    printer.finish("No pod has been placed or nominated.");
    if (!rows.isEmpty()) {
      Table table =
          new Table()
              .row(
                  "PRIORITY",
                  "ALGORITHM",
                  "NOMINATED",
                  "HIT",
                  "FALLBACK",
                  "CONFLICTS",
                  "BOUND",
                  "TO-BIND",
                  "TO-FILTER",
                  "VICTIMS-EXIT",
                  "OBSTACLES");
      rows.forEach(table::row);
      table.print(terminal, "");
    }
    return Exit.OK;
  }

  private static List<String> cells(Json item) {
    return List.of(
        item.text("priority"),
        item.text("algorithm"),
        item.text("nominations"),
        percent(item.get("hitRate")),
        percent(item.get("fallbackRate")),
        item.text("conflicts"),
        item.text("secondsToBind", "count"),
        times(item.get("secondsToBind")),
        times(item.get("secondsToFilter")),
        times(item.get("secondsForVictimsToExit")),
        Cells.pairs(item.get("obstacles")));
  }

  private static String percent(Json rate) {
    return rate.isPresent()
        ? new BigDecimal(rate.text()).movePointRight(2).setScale(0, RoundingMode.HALF_UP) + "%"
        : "";
  }

  private static String times(Json times) {
    return times.isPresent() ? time(times.get("p50")) + "/" + time(times.get("p99")) : "";
  }

  private static String time(Json given) {
    BigDecimal seconds = new BigDecimal(given.text());
    boolean brief = seconds.compareTo(BigDecimal.ONE) < 0;
    return seconds.movePointRight(brief ? 3 : 0).setScale(1, RoundingMode.HALF_UP)
        + (brief ? "ms" : "s");
  }
}
