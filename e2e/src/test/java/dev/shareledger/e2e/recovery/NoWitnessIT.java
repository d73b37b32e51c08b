package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.awaitState;
import static dev.shareledger.e2e.recovery.Incidents.patiently;
import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * The services start on a restored database while Kafka is away, and it comes back with or without
 * its data.
 */
class NoWitnessIT {
  private static final String BOOTSTRAP = "shareledger.kafka.bootstrap";

  private static Map<String, Object> kafkaAt(Object address, int patienceMillis) {
    return Map.of(
        BOOTSTRAP,
        address,
        "shareledger.kafka.properties.default.api.timeout.ms",
        patienceMillis,
        "shareledger.kafka.properties.request.timeout.ms",
        patienceMillis);
  }

  @Test
  void nothingGoesOnUnseenAndNoTwoCheckpointsContradictEachOther() throws Exception {
    try (TestLedger ledger = TestLedger.start(Map.of())) {
      Cluster noticed = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
      Cluster copied = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
      Backup backup = Backup.of(ledger);
      expect(201, patiently(() -> copied.allocate("ml", claim("published", "10Gi"))));
      Cluster newer = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
      signed(noticed);
      SignedCheckpoint published = signed(copied);
      // A clean stop publishes what is left, so this comes back too.
      long last = expect(201, newer.allocate("ml", claim("last", "10Gi"))).position();
      ledger.close();
      backup.restore();
      // A copy of the data folder looks like the server that it was taken from.
      Tables.of(ledger.database(), copied)
          .change("update ledger.clusters set server = null where id = :cluster");

      Object kafka = ledger.settings().get(BOOTSTRAP);
      ledger.restart(kafkaAt(Loopback.ADDRESS + ":" + Loopback.freePort(), 300));
      expectProblem(503, "Recovering", noticed.allocate("ml", claim("a", "10Gi")));
      awaitState(noticed, "WaitingForKafka");
      expectProblem(503, "Recovering", newer.send("PUT", "", null));
      expect(201, copied.allocate("ml", claim("other", "10Gi")));

      ledger.restart(kafkaAt(kafka, 5_000));
      expect(201, patiently(() -> noticed.allocate("ml", claim("a", "10Gi"))));
      assertThat(
              expect(200, patiently(() -> newer.get("/namespaces/ml/claims/last"))).header("ETag"))
          .contains("" + last);
      JsonNode fork = awaitState(copied, "TailLost");
      assertThat(fork.at("/loss/forked").asBoolean()).isTrue();
      assertThat(fork.get("checkpoint").asString()).isEqualTo(published.toString());
      expectProblem(503, "TailLost", copied.allocate("ml", claim("more", "10Gi")));
      expect(200, copied.send("POST", "/recovery/accept-loss?keep=5&reason=fork", null));
      assertThat(signed(copied).checkpoint().origin())
          .isNotEqualTo(published.checkpoint().origin());

      // Kafka now has both histories, and only one of them leads to the new origin.
      List<String> accepted = Incidents.log(ledger, copied);
      backup.restore();
      awaitState(copied, "Whole");
      assertThat(Incidents.log(ledger, copied)).startsWith(accepted.toArray(String[]::new));

      meetAnEmptyKafka(ledger, backup, noticed);
    }
  }

  private static void meetAnEmptyKafka(TestLedger ledger, Backup backup, Cluster noticed) {
    ledger.close();
    backup.restore();
    ledger.restart(Map.of("shareledger.kafka.topic", "empty." + UUID.randomUUID()));
    JsonNode unknown = awaitState(noticed, "TailLost");
    assertThat(unknown.get("detail").asString()).contains("no checkpoint", "from 4 on");
    assertThat(unknown.get("loss").has("to")).isFalse();
    expect(200, noticed.send("POST", "/recovery/accept-loss?keep=4&reason=unknown", null));
    expect(201, patiently(() -> noticed.allocate("ml", claim("a", "10Gi"))));
    assertThat(signed(noticed).checkpoint().origin()).endsWith("~2");
  }
}
