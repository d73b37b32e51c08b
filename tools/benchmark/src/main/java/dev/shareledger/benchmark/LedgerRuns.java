package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * ShareLedger's side of the comparison, and the ceiling. The loads take turns, since a machine's
 * speed drifts.
 */
final class LedgerRuns {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int TOGETHER = 16;
  private static final int CLAIMS_PER_NODE = 30;
  private static final int FILLED_AT_A_TIME = 30;

  private final Endpoint endpoint;
  private final Terminal terminal;
  private final Standings standings;
  private final Duration duration;
  private final Heat small;
  private final Map<Figure, Heat> others = new EnumMap<>(Figure.class);

  LedgerRuns(Endpoint endpoint, Terminal terminal, Standings standings, Duration duration)
      throws InterruptedException {
    this.endpoint = endpoint;
    this.terminal = terminal;
    this.standings = standings;
    this.duration = duration;
    small = heat(1, 100);
  }

  private Heat heat(int clusters, int nodes) throws InterruptedException {
    return Heat.on(endpoint, terminal, clusters, nodes);
  }

  /** Must be the server's first load. */
  void cold() throws IOException, InterruptedException {
    Duration last = Duration.ofSeconds(5);
    standings.add(
        Figure.COLD,
        (double)
            Report.rate(
                small.run(Duration.ofSeconds(25), last).results().allocations().completed(), last));
  }

  /** Makes the other fleets, and warms every path up. */
  void prepare(int largest, Duration warmup, Endpoint ceiling)
      throws IOException, InterruptedException {
    terminal.note("Making the other fleets...");
    others.put(Figure.MEDIUM, heat(1, 1_000));
    others.put(Figure.MANY, heat(100, 10));
    others.put(Figure.TOGETHER, small.with(Heat.CLIENTS, TOGETHER));
    Heat large = heat(1, largest);
    others.put(Figure.LARGE, large);
    Client client = new Client(endpoint, terminal, PATIENCE, PATIENCE);
    Route claims =
        Route.commands(large.clusters().get(0).name())
            .then("namespaces", Workload.TENANT, "claims");
    IntStream.range(0, largest * CLAIMS_PER_NODE / FILLED_AT_A_TIME)
        .parallel()
        .forEach(
            command ->
                client
                    .send(
                        Request.post(
                                claims,
                                Workload.claims(
                                    IntStream.range(0, FILLED_AT_A_TIME)
                                        .mapToObj(each -> "live-" + command + "-" + each)
                                        .toList()))
                            .with("Idempotency-Key", "live-" + command))
                    .body());
    large.clusters().get(0).awaitViews();
    Duration each = warmup.dividedBy(others.size() + 4L).plusMillis(1);
    for (Heat heat : others.values()) {
      heat.run(Duration.ZERO, each);
    }
    small.watched(small.run(Duration.ZERO, each.multipliedBy(2)).rate() / 2, each);
    small.with(1, 1).run(Duration.ZERO, each);
    rateOf(ceiling, warmup.dividedBy(2).plusMillis(1));
  }

  void round(OwnServer server, Endpoint ceiling) throws IOException, InterruptedException {
    long bytes = server.databaseBytes();
    Heat.Outcome full = small.run(Duration.ZERO, duration);
    standings.add(Figure.SMALL, full.rate());
    standings.add(
        Figure.BYTES,
        (double) (server.databaseBytes() - bytes)
            / full.results().acknowledged().allocations().count());
    for (Map.Entry<Figure, Heat> other : others.entrySet()) {
      terminal.note(other.getKey().words + ":");
      standings.add(other.getKey(), other.getValue().run(Duration.ZERO, duration).rate());
    }
    Results.Timing alone =
        small.with(1, 1).run(Duration.ZERO, duration.dividedBy(2)).results().allocations();
    standings.add(Figure.ALONE_P50, alone.microsAt(50) / 1e3);
    standings.add(Figure.ALONE_P99, alone.microsAt(99) / 1e3);
    standings.add(
        Figure.VIEW_P99,
        small.watched(full.rate() / 2, duration).viewMicros().getValueAtPercentile(99) / 1e3);
    standings.add(Figure.CEILING, rateOf(ceiling, duration.dividedBy(2)));
  }

  private double rateOf(Endpoint ceiling, Duration time) throws IOException {
    return (double)
        Report.rate(
            new Load(ceiling, "none", new Workload(0, Heat.CLIENTS, Duration.ZERO, time), terminal)
                .run()
                .allocations()
                .completed(),
            time);
  }
}
