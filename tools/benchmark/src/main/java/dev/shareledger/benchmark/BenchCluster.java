package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** The cluster of one run, and every call on it that is not part of the load. */
final class BenchCluster implements Verifier.Source {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final long POLL_MILLIS = 50;

  /** How many events the slowest view was behind when the load ended, and for how long. */
  record CatchUp(long lag, Duration took) {}

  private final Client client;
  private final String name;

  BenchCluster(Client client, String name) {
    this.client = client;
    this.name = name;
  }

  /** Always a new one, so that every event in it is this run's. */
  static BenchCluster create(Endpoint endpoint, Terminal terminal) {
    Client client = new Client(endpoint, terminal, PATIENCE, PATIENCE);
    String name = newName();
    client.send(Request.put(Route.commands(name), Json.object())).body();
    return new BenchCluster(client, name);
  }

  static String newName() {
    return "bench-" + UUID.randomUUID().toString().substring(0, 8);
  }

  String name() {
    return name;
  }

  /** Returns the log's position once the views have it too, so that the load starts level. */
  long apply(List<String> bodies) throws InterruptedException {
    for (String body : bodies) {
      client.send(Request.post(Route.commands(name).then("apply"), body)).body();
    }
    awaitViews();
    return position();
  }

  Json status() {
    return client.get(Route.commands(name).then("status"));
  }

  @Override
  public long position() {
    return status().get("position").number();
  }

  /** Waits for as long as the views keep moving. */
  CatchUp awaitViews() throws InterruptedException {
    long start = System.nanoTime();
    long moved = start;
    long seen = slowestView();
    long head = position();
    long lag = head - seen;
    while (seen < head) {
      Thread.sleep(POLL_MILLIS);
      long now = slowestView();
      if (now > seen) {
        seen = now;
        moved = System.nanoTime();
      } else if (System.nanoTime() - moved > PATIENCE.toNanos()) {
        throw Failure.error(
            "the views have stood at position " + seen + " of " + head + " for a minute");
      }
    }
    return new CatchUp(lag, Duration.ofNanos(System.nanoTime() - start));
  }

  private long slowestView() {
    return client.get(Route.ops(name).then("projections")).get("items").items().stream()
        .mapToLong(view -> view.get("position").isPresent() ? view.get("position").number() : -1)
        .min()
        .orElse(-1);
  }

  @Override
  public void read(String view, long atLeast, Consumer<Json> items) {
    client.list(Route.audit(name).then(view).with("atLeast", atLeast), items);
  }
}
