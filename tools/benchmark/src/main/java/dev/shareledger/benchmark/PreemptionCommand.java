package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures how long a pod that must preempt holds the writer. */
@Command(name = "preemption", description = "Measure choosing victims on a full cluster.")
final class PreemptionCommand extends Measurement {
  private static final int MIN_NODES = 20;
  private static final int MAX_NODES = 5_000;
  private static final int MAX_COMMANDS = 100_000;
  private static final long GOAL_NANOS = 20_000_000;

  private record Kind(String name, PackedFleet.Size size, boolean possible, boolean posted) {
    long time(PackedFleet fleet) {
      return fleet.preempt(size, possible, posted);
    }
  }

  private static final List<Kind> KINDS =
      List.of(
          new Kind("1 CPU", new PackedFleet.Size(1, 0), true, false),
          new Kind("16 CPUs", new PackedFleet.Size(16, 0), true, false),
          new Kind("2 CPUs and 2 GPUs", new PackedFleet.Size(2, 2), true, false),
          new Kind("More than any node has", new PackedFleet.Size(49, 0), false, false),
          new Kind("16 CPUs, with its refusal explained", new PackedFleet.Size(16, 0), true, true));

  @Option(names = "--nodes", paramLabel = "N", description = "With 30 pods each (default: 5000).")
  int nodes = 5_000;

  @Option(
      names = "--commands",
      paramLabel = "N",
      description = "Pods of each kind, after a fifth as many to warm up (default: 1000).")
  int commands = 1_000;

  PreemptionCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    requireCount("--nodes", nodes, MIN_NODES, MAX_NODES);
    requireCount("--commands", commands, 5, MAX_COMMANDS);
    terminal.note(
        "Placing " + nodes * PackedFleet.PODS_PER_NODE + " pods on " + nodes + " nodes ...");
    try {
      return measure(new PackedFleet(nodes));
    } catch (PodFleet.Fault fault) {
      throw Failure.error(String.valueOf(fault.getMessage()));
    }
  }

  private int measure(PackedFleet fleet) {
    Table table = new Table().row("THE POD ASKS FOR", "P50", "P99", "MAX", "MAX WHILE WARMING UP");
    List<Json> rows = new ArrayList<>();
    boolean met = true;
    terminal.note("Warming up ...");
    List<Long> colds =
        KINDS.stream()
            .map(
                kind ->
                    LongStream.range(0, commands / 5)
                        .map(i -> kind.time(fleet))
                        .max()
                        .orElseThrow())
            .toList();
    for (Kind kind : KINDS) {
      terminal.note("Preempting for " + kind.name() + " ...");
      long cold = colds.get(rows.size());
      long[] times = LongStream.range(0, commands).map(i -> kind.time(fleet)).sorted().toArray();
      long p99 = times[(commands * 99 + 99) / 100 - 1];
      met &= kind.posted() || p99 < GOAL_NANOS;
      Json row =
          Json.object(
              "name",
              kind.name(),
              "p50Millis",
              millis(times[commands / 2]),
              "p99Millis",
              millis(p99),
              "maxMillis",
              millis(times[commands - 1]),
              "coldMillis",
              millis(cold));
      rows.add(row);
      table.row(
          Stream.concat(
                  Stream.of(kind.name()),
                  Stream.of("p50", "p99", "max", "cold")
                      .map(name -> row.text(name + "Millis") + " ms"))
              .toList());
    }
    table.row("Choosing victims under 20 ms at p99", met ? "met" : "missed", "", "", "");
    return report(
        Json.object(
            "nodes",
            nodes,
            "pods",
            nodes * PackedFleet.PODS_PER_NODE,
            "kinds",
            rows,
            "goalMet",
            met),
        table,
        List.of());
  }

  private static BigDecimal millis(long nanos) {
    return BigDecimal.valueOf(nanos, 6).setScale(1, RoundingMode.HALF_UP);
  }
}
