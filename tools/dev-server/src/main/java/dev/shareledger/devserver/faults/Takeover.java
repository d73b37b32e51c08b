package dev.shareledger.devserver.faults;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Times how long the other replica takes to decide again after the owner of a large cluster is
 * killed.
 */
final class Takeover {
  private static final String CLUSTER = "large";
  private static final int CLAIMS_PER_NODE = 30;
  private static final int AT_A_TIME = 16;
  private static final int NODES_AT_A_TIME = 1_000;
  private static final int ROUNDS = 3;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Terminal terminal;
  private final Rig rig;
  private final Route claims = Route.commands(CLUSTER).then("namespaces", Fleets.TENANT, "claims");

  Takeover(Terminal terminal, Rig rig) {
    this.terminal = terminal;
    this.rig = rig;
  }

  private Client client(Member replica) {
    return new Client(rig.endpoint(replica), terminal, PATIENCE, PATIENCE);
  }

  void run(int nodes) throws IOException, InterruptedException {
    fill(nodes);
    Table table = new Table().row("TAKEOVER", "SECONDS AFTER THE LEASE");
    for (int round = 0; round < ROUNDS; round++) {
      Member owner = rig.commands.get(round % 2);
      Client other = client(rig.commands.get((round + 1) % 2));
      owner.end("KILL");
      Instant lapsed =
          Instant.parse(
              other.get(Route.commands(CLUSTER).then("status")).text("owner", "leaseUntil"));
      Thread.sleep(Math.max(0, Duration.between(Instant.now(), lapsed).toMillis() + 5));
      other
          .send(
              Request.post(claims, Fleets.claim("after-" + round, 10))
                  .with("Idempotency-Key", "after-" + round))
          .body();
      table.row(
          Integer.toString(round + 1),
          String.format(
              Locale.ROOT, "%.1f", Duration.between(lapsed, Instant.now()).toMillis() / 1_000.0));
      owner.start();
      owner.awaitListening();
    }
    table.print(terminal, "");
  }

  private void fill(int nodes) {
    Client first = client(rig.commands.get(0));
    first.send(Request.put(Route.commands(CLUSTER), Json.object())).body();
    for (int from = 0; from < nodes; from += NODES_AT_A_TIME) {
      first
          .send(
              Request.post(
                  Route.commands(CLUSTER).then("apply"),
                  Fleets.of(from, Math.min(nodes, from + NODES_AT_A_TIME), 8)))
          .body();
    }
    terminal.note("Granting " + nodes * CLAIMS_PER_NODE + " claims ...");
    IntStream.range(0, nodes * CLAIMS_PER_NODE / AT_A_TIME)
        .parallel()
        .forEach(
            command ->
                first
                    .send(
                        Request.post(
                                claims,
                                IntStream.range(0, AT_A_TIME)
                                    .mapToObj(each -> Fleets.claim("c" + command + "-" + each, 10))
                                    .collect(Collectors.joining("\n")))
                            .with("Idempotency-Key", "c" + command))
                    .body());
    long head = first.get(Route.commands(CLUSTER).then("status")).get("position").number();
    // Otherwise the views' catching up would be most of what is timed.
    Client audit = client(rig.audit);
    while (audit
            .send(Request.get(Route.audit(CLUSTER).then("events").with("limit", 1)))
            .position()
            .orElse(-1)
        < head) {
      Client.sleep(Duration.ofMillis(500));
    }
  }
}
