package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** One timed load on some clusters of a ledger. */
record Heat(
    Endpoint endpoint, Terminal terminal, List<BenchCluster> clusters, int clients, int together) {
  static final int CLIENTS = 64;

  /** The rate is of allocations a second, counted until the views had them all. */
  record Outcome(double rate, Results results) {}

  Heat(Endpoint endpoint, Terminal terminal, List<BenchCluster> clusters) {
    this(endpoint, terminal, clusters, CLIENTS, 1);
  }

  Heat with(int otherClients, int claims) {
    return new Heat(endpoint, terminal, clusters, otherClients, claims);
  }

  /** Fails unless the logs have grown by exactly what was acknowledged. */
  Outcome run(Duration warmup, Duration duration) throws IOException, InterruptedException {
    long before = events();
    long start = System.nanoTime();
    Results results =
        new Load(
                endpoint,
                new Caller.Habit(
                    clusters.stream()
                        .map(cluster -> new Requests(endpoint, cluster.name()))
                        .toList(),
                    together,
                    Duration.ZERO),
                new Workload(0, clients, warmup, duration),
                terminal)
            .run();
    for (BenchCluster cluster : clusters) {
      cluster.awaitViews();
    }
    long took = System.nanoTime() - start;
    Commands acknowledged = results.acknowledged();
    long recorded = events() - before;
    if (recorded != acknowledged.events() || acknowledged.refusals().count() > 0) {
      throw Failure.error(
          "%d events were recorded and %d acknowledged, with %d refusals"
              .formatted(recorded, acknowledged.events(), acknowledged.refusals().count()));
    }
    return new Outcome(acknowledged.allocations().count() * 1e9 / took, results);
  }

  private long events() {
    return clusters.stream().mapToLong(BenchCluster::position).sum();
  }
}
