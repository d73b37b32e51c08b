package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Plays one made-up workload with shares and with whole devices, and compares the two. */
@Command(
    name = "sharing",
    description = "Compare shares with whole devices on one made-up workload.")
final class SharingCommand extends Measurement {
  private static final int MAX_NODES = 1_000;
  private static final int MAX_CLAIMS = 10_000_000;
  private static final int MAX_LOAD = 400;

  @Option(names = "--nodes", paramLabel = "N", description = "Nodes of 8 GPUs (default: 100).")
  int nodes = 100;

  @Option(
      names = "--claims",
      paramLabel = "N",
      description = "Measured, once the fleet has filled (default: 100000).")
  int claims = 100_000;

  @Option(
      names = "--load",
      paramLabel = "PERCENT",
      description = "Of the fleet's memory, asked for if all were admitted (default: 90).")
  int load = 90;

  @Option(names = "--seed", paramLabel = "N", description = "Of the workload (default: 1).")
  long seed = 1;

  SharingCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    requireCount("--nodes", nodes, 1, MAX_NODES);
    requireCount("--claims", claims, 1, MAX_CLAIMS);
    requireCount("--load", load, 1, MAX_LOAD);
    Set<String> faults = new LinkedHashSet<>();
    Json on = play("on", faults);
    Json off = play("off", faults);
    Json json =
        Json.object(
            "nodes",
            nodes,
            "claims",
            claims,
            "loadPercent",
            load,
            "seed",
            seed,
            "on",
            on,
            "off",
            off,
            "verified",
            faults.isEmpty(),
            "faults",
            List.copyOf(faults));
    return report(json, table(on, off), List.copyOf(faults));
  }

  private Json play(String sharing, Set<String> faults) {
    terminal.note("Playing with sharing " + sharing + " ...");
    double offered = load / 100.0 * nodes * Workload.GPUS_PER_NODE * Workload.GPU_GIB;
    return new SharingRun(sharing, nodes, faults).play(new Demand(seed, offered), claims);
  }

  private Table table(Json on, Json off) {
    Table table =
        new Table()
            .row("FIGURE", "SHARING ON", "SHARING OFF")
            .row("Claims admitted, of " + claims, on.text("admitted"), off.text("admitted"));
    BiConsumer<String, Function<Json, String>> percent =
        (label, cell) -> table.row(label, cell.apply(on) + "%", cell.apply(off) + "%");
    percent.accept("  of all sizes", run -> run.text("admittedPercent"));
    for (String size : on.get("admittedPercentBySize").fields().keySet()) {
      percent.accept("  of " + size, run -> run.text("admittedPercentBySize", size));
    }
    percent.accept("Utilisation, asked for", run -> run.text("askedPercent"));
    percent.accept("Utilisation, charged", run -> run.text("chargedPercent"));
    percent.accept("Fragmentation", run -> run.text("fragmentationPercent"));
    return table;
  }
}
