package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;

/** Times how long after a command's answer an auditor is shown it. */
final class ViewProbe {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int MAX_PAUSE_MILLIS = 40;

  private ViewProbe() {}

  /** In microseconds, including the auditor's request. */
  static Histogram run(Endpoint endpoint, Terminal terminal, String cluster, BooleanSupplier goOn) {
    Client client = new Client(endpoint, terminal, PATIENCE, PATIENCE);
    Route claims = Route.commands(cluster).then("namespaces", Workload.TENANT, "claims");
    SplittableRandom random = new SplittableRandom(1);
    Histogram micros = new Histogram(3);
    while (goOn.getAsBoolean()) {
      Response granted = client.send(Request.post(claims, Workload.claim("probe")));
      long answered = System.nanoTime();
      granted.body();
      client.get(
          Route.audit(cluster)
              .then("events")
              .with("limit", 1)
              .with("atLeast", granted.position().orElseThrow()));
      micros.recordValue((System.nanoTime() - answered) / 1_000);
      client.send(Request.delete(claims.then("probe"))).body();
      // Otherwise each would come just after a round of the relay.
      Client.sleep(Duration.ofMillis(random.nextInt(MAX_PAUSE_MILLIS)));
    }
    return micros;
  }
}
