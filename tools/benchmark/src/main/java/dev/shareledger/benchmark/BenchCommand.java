package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sets the fleet up, runs the load, verifies the outcome and prints the report. */
@Command(
    name = "shareledger bench",
    description = "Measure durable allocations a second and their latency over HTTP.")
final class BenchCommand extends Bench {
  static final int MAX_NODES = 10_000;
  static final int MAX_CLIENTS = 1_000;
  private static final Duration MAX_PHASE = Duration.ofHours(1);

  @Option(names = "--nodes", paramLabel = "N", description = "Nodes of 8 GPUs (default: 100).")
  int nodes = 100;

  @Option(names = "--clients", paramLabel = "N", description = "Callers at once (default: 64).")
  int clients = 64;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Load before measuring (default: 3m).")
  Duration warmup = Duration.ofMinutes(3);

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How long to measure (default: 30s).")
  Duration duration = Duration.ofSeconds(30);

  BenchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void checkFlags() {
    requireCount("--nodes", nodes, 1, MAX_NODES);
    requireCount("--clients", clients, 1, MAX_CLIENTS);
    requireWarmup(warmup);
    if (duration.isZero() || duration.compareTo(MAX_PHASE) > 0) {
      throw Failure.usage(
          "--duration must be over 0 and at most 1h, not " + duration.toSeconds() + "s");
    }
  }

  @Override
  int measure(Endpoint endpoint) throws IOException, InterruptedException {
    Workload workload = new Workload(nodes, clients, warmup, duration);
    BenchCluster cluster = BenchCluster.create(endpoint, terminal);
    terminal.note("Applying " + nodes + " nodes to the cluster " + cluster.name() + " ...");
    long start = cluster.apply(workload.fleet());
    Results results = new Load(endpoint, cluster.name(), workload, terminal).run();
    BenchCluster.CatchUp catchUp = cluster.awaitViews();
    terminal.note("Verifying the log and the views ...");
    List<String> faults = new Verifier(cluster, results.acknowledged()).verify(start, workload);
    Report report = new Report(workload, results, catchUp, cluster.status(), faults);
    return report(report.json(), report.table(), faults);
  }
}
