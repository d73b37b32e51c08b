package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.HdrHistogram.Histogram;

/** One timed load on some clusters of a ledger. */
record Heat(
    Endpoint endpoint, Terminal terminal, List<BenchCluster> clusters, int clients, int together) {
  static final int CLIENTS = 64;

  /** The rate is of allocations a second, counted until the views had them all. */
  record Outcome(double rate, Results results) {}

  /** A steady load, and how long after their answers commands were in the views meanwhile. */
  record Watched(Outcome outcome, Histogram viewMicros) {}

  /** On new clusters of so many nodes each. */
  static Heat on(Endpoint endpoint, Terminal terminal, int clusters, int nodes)
      throws InterruptedException {
    List<BenchCluster> made = new ArrayList<>();
    for (int each = 0; each < clusters; each++) {
      made.add(BenchCluster.create(endpoint, terminal));
      made.get(each).apply(Workload.fleet("node-", nodes));
    }
    return new Heat(endpoint, terminal, made, CLIENTS, 1);
  }

  Heat with(int otherClients, int claims) {
    return new Heat(endpoint, terminal, clusters, otherClients, claims);
  }

  /** Fails unless the logs have grown by exactly what was acknowledged. */
  Outcome run(Duration warmup, Duration duration) throws IOException, InterruptedException {
    long before = events();
    long start = System.nanoTime();
    return outcome(load(Duration.ZERO, warmup, duration), before, start);
  }

  /** The same at so many allocations a second, with a probe on the first cluster. */
  Watched watched(double rate, Duration duration) throws IOException, InterruptedException {
    long before = events();
    long start = System.nanoTime();
    AtomicBoolean loaded = new AtomicBoolean(true);
    CompletableFuture<Histogram> probe =
        CompletableFuture.supplyAsync(
            () -> ViewProbe.run(endpoint, terminal, clusters.get(0).name(), loaded::get));
    Results results;
    try {
      results = load(Duration.ofNanos((long) (clients * 1e9 / rate)), Duration.ZERO, duration);
    } finally {
      loaded.set(false);
    }
    Histogram micros = probe.join();
    // Each probe is a grant and its release.
    return new Watched(outcome(results, before + 2 * micros.getTotalCount(), start), micros);
  }

  private Results load(Duration pace, Duration warmup, Duration duration) throws IOException {
    List<Requests> requests =
        clusters.stream().map(cluster -> new Requests(endpoint, cluster.name())).toList();
    return new Load(
            endpoint,
            new Caller.Habit(requests, together, pace),
            new Workload(0, clients, warmup, duration),
            terminal)
        .run();
  }

  private Outcome outcome(Results results, long otherEvents, long start)
      throws InterruptedException {
    for (BenchCluster cluster : clusters) {
      cluster.awaitViews();
    }
    long took = System.nanoTime() - start;
    if (!results.errors().isEmpty()) {
      terminal.note("warning: " + Report.errorsText(results.errors()));
    }
    Commands acknowledged = results.acknowledged();
    long recorded = events() - otherEvents;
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
