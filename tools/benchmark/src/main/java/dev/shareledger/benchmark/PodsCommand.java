package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.math.BigDecimal;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures how long pods hold the writer, against claims in the same cluster. */
@Command(name = "pods", description = "Measure placing pods against allocating claims.")
final class PodsCommand extends Measurement {
  private static final int MIN_NODES = 20;
  // A namespace keeps 200,000 pods, those that wait included.
  private static final int MAX_NODES = 5_000;
  private static final int MAX_WAITING = 20_000;
  private static final int MAX_COMMANDS = 1_000_000;
  private static final int ROUNDS = 20;
  // Fewer, since each fills the queue anew.
  private static final int ROUNDS_OF_EXITS = 3;
  private static final int COMMANDS_FOR_EACH_EXIT = 50;
  private static final BigDecimal GOAL = new BigDecimal("0.5");

  @Option(names = "--nodes", paramLabel = "N", description = "With 30 pods each (default: 5000).")
  int nodes = 5_000;

  @Option(
      names = "--commands",
      paramLabel = "N",
      description = "Claims and pods measured, after as many to warm up (default: 10000).")
  int commands = 10_000;

  @Option(
      names = "--waiting",
      paramLabel = "N",
      description = "Pods that wait while others exit (default: 10000).")
  int waiting = 10_000;

  PodsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    requireCount("--nodes", nodes, MIN_NODES, MAX_NODES);
    requireCount("--commands", commands, ROUNDS, MAX_COMMANDS);
    requireCount("--waiting", waiting, 4, MAX_WAITING);
    try {
      return measure();
    } catch (PodFleet.Fault fault) {
      throw Failure.error(String.valueOf(fault.getMessage()));
    }
  }

  private int measure() {
    int pods = nodes * PodFleet.PODS_PER_NODE;
    terminal.note("Placing " + pods + " pods on " + nodes + " nodes ...");
    PodFleet fleet = new PodFleet(nodes);
    terminal.note("Deciding claims and pods ...");
    List<PodChurn.Row> churn = new PodChurn(fleet).measure(ROUNDS, commands / ROUNDS);
    terminal.note("Letting pods exit from the full fleet ...");
    List<PodExits.Row> exits =
        new PodExits(fleet)
            .measure(ROUNDS_OF_EXITS, Math.max(1, commands / COMMANDS_FOR_EACH_EXIT), waiting);

    Table table = new Table().row("COMMANDS", "FIRST", "RATE", "RATIO", "THEN", "RATIO OF BOTH");
    List<Json> rates = churn.stream().map(row -> rate(row, churn.get(0), table)).toList();
    table.row("ONE POD'S EXIT", "TIME", "", "RATIO", "", "");
    List<Json> costs = exits.stream().map(row -> cost(row, exits.get(0), table)).toList();
    boolean met = new BigDecimal(rates.get(1).text("ratio")).compareTo(GOAL) >= 0;
    table.row(
        "Placing at half the rate of allocating, or more", met ? "met" : "missed", "", "", "", "");
    Json json =
        Json.object(
            "nodes", nodes,
            "pods", pods,
            "commands", rates,
            "exits", costs,
            "goalMet", met,
            "processors", Runtime.getRuntime().availableProcessors());
    return report(json, table, List.of());
  }

  /** Its ratios are of rates, so higher is better. */
  private static Json rate(PodChurn.Row row, PodChurn.Row claim, Table table) {
    BigDecimal ratio = Laps.ratio(claim.doing().nanos(), row.doing().nanos());
    BigDecimal ofBoth =
        Laps.ratio(
            claim.doing().nanos() + claim.undoing().nanos(),
            row.doing().nanos() + row.undoing().nanos());
    table.row(
        row.name(),
        row.doing().micros() + " us",
        row.doing().perSecond() + "/s",
        ratio.toString(),
        row.undoing().micros() + " us",
        ofBoth.toString());
    return Json.object(
        "name", row.name(),
        "firstMicros", row.doing().micros(),
        "perSecond", row.doing().perSecond(),
        "ratio", ratio,
        "thenMicros", row.undoing().micros(),
        "ratioOfBoth", ofBoth);
  }

  /** Its ratio is of times, so lower is better. */
  private static Json cost(PodExits.Row row, PodExits.Row alone, Table table) {
    BigDecimal ratio = Laps.ratio(row.laps().nanos(), alone.laps().nanos());
    String kinds = row.kinds() == 1 ? "all alike" : "of " + row.kinds() + " kinds";
    table.row(
        row.waiting() == 0 ? "Nobody waits" : row.waiting() + " wait, " + kinds,
        row.laps().micros() + " us",
        "",
        ratio.toString(),
        "",
        "");
    return Json.object(
        "waiting", row.waiting(),
        "kinds", row.kinds(),
        "micros", row.laps().micros(),
        "ratio", ratio);
  }
}
