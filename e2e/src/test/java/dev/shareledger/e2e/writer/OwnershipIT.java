package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two replicas that pass nothing on, so that each can be asked for itself. */
class OwnershipIT {
  private static TestLedger first;
  private static TestLedger second;

  private final Cluster viaFirst = Cluster.with(first, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Cluster viaSecond = new Cluster(second.admin(), viaFirst.name());

  @BeforeAll
  static void start() {
    // Leases that are never renewed, and end only when a test says so.
    first =
        TestLedger.start(
            Map.of(
                "shareledger.replica",
                "first",
                "shareledger.advertise",
                "none",
                "shareledger.ledger.lease",
                "1h"));
    Map<String, Object> settings = new HashMap<>(first.settings());
    settings.keySet().removeAll(Set.of("shareledger.port", "shareledger.auth.public-key"));
    settings.put("shareledger.replica", "second");
    settings.put(
        "shareledger.database.url",
        first.database().url()
            + (first.database().url().contains("?") ? "&" : "?")
            + "options=-c%20synchronous_commit=off");
    second = TestLedger.start(settings);
  }

  @AfterAll
  static void stop() {
    first.close();
    second.close();
  }

  private void endLease() {
    Tables.of(first.database(), viaFirst)
        .change(
            "update ledger.clusters set lease_until = now() - interval '1 s' where id = :cluster");
  }

  @Test
  void aReplicaCannotDecideWhileAnotherHoldsTheLease() {
    Reply reply = viaSecond.allocate("ml", claim("a", "10Gi"));

    expectProblem(503, "NotOwner", reply);
    assertThat(reply.header("Retry-After")).isNotNull();
    assertThat(viaSecond.get("/status").json().at("/owner/replica").asString()).isEqualTo("first");
  }

  @Test
  void askingAStandbyForStatusDoesNotMakeItTheOwner() {
    endLease();

    assertThat(viaSecond.get("/status").json().at("/owner/replica").asString()).isEqualTo("first");
    expect(201, viaFirst.allocate("ml", claim("a", "10Gi")));
  }

  @Test
  void commitsAreSynchronousWhateverTheConnectionSays() {
    assertThat(viaSecond.get("/status").json().at("/database/synchronousCommit").asString())
        .isEqualTo("on");
  }

  @Test
  void aFormerOwnerCannotGrantWhatItsSuccessorHasGranted() {
    Reply early =
        expect(201, viaFirst.allocate("ml", claim("early", "70Gi"), "Idempotency-Key", "k"));
    endLease();
    expect(201, viaSecond.allocate("ml", claim("last", "10Gi")));

    expect(503, viaFirst.allocate("ml", claim("twice", "10Gi")));

    assertThat(viaSecond.allocate("ml", claim("early", "70Gi"), "Idempotency-Key", "k").text())
        .isEqualTo(early.text());
    assertThat(column(viaSecond.audit("/shares"), "/claim")).containsExactly("early", "last");
  }

  @Test
  void aFormerOwnerAnswersNoReadFromItsStaleState() {
    expect(201, viaFirst.allocate("ml", claim("a", "10Gi")));
    endLease();
    expect(200, viaSecond.release("ml", "a"));

    expect(503, viaFirst.get("/namespaces/ml/claims/a"));

    endLease();
    eventually(() -> expect(404, viaFirst.get("/namespaces/ml/claims/a")));
  }

  @Test
  void aStandbyLeavesAWaitToTheOwner() {
    Tables tables = Tables.of(first.database(), viaFirst);
    String token = "select hashtext(owner_token::text) from ledger.clusters where id = :cluster";
    long before = tables.number(token);

    long queued =
        expect(202, viaFirst.ask("queue=true&waitSeconds=1", claim("a", "100Gi"))).position();

    eventually(() -> assertThat(tables.eventsFrom(queued + 1)).hasSize(1));
    assertThat(tables.number(token)).isEqualTo(before);
    expect(404, viaFirst.get("/namespaces/ml/claims/a"));
  }

  @Test
  void waitsOutliveARestartAndEndWithoutARequestOrAFightForTheLease() {
    Tables tables = Tables.of(first.database(), viaFirst);
    Cluster idle = Cluster.with(first, fleet(sharedGpu("gpu-0", "80Gi")));
    expect(202, idle.ask("queue=true", claim("a", "100Gi")));
    expect(201, viaFirst.allocate("ml", claim("holder", "80Gi")));
    expect(202, viaFirst.ask("queue=true", claim("old", "80Gi")));
    expect(202, viaFirst.ask("queue=true&priority=1", claim("urgent", "80Gi")));
    long queued =
        expect(202, viaFirst.ask("queue=true&waitSeconds=2", claim("brief", "80Gi"))).position();

    first.restart();

    eventually(() -> assertThat(tables.eventsFrom(queued + 1)).hasSize(1));
    String held =
        "select count(*) from ledger.clusters where id = :cluster and lease_until > now()";
    eventually(() -> assertThat(tables.number(held)).isZero());
    assertThat(Tables.of(first.database(), idle).number(held)).isZero();
    expect(200, viaFirst.release("ml", "holder"));
    assertThat(viaFirst.claims("Allocated")).containsExactly("urgent");
    assertThat(viaFirst.claims("Waiting")).containsExactly("old");
  }

  @Test
  void theMetricsCountWaitsAndHowTheyEnd() {
    Map<String, Double> before = queueMetrics();
    expect(200, viaFirst.send("PUT", "", "{settings: {queueOvertakes: 0}}"));
    expect(201, viaFirst.allocate("ml", claim("holder", "80Gi")));
    expect(202, viaFirst.ask("queue=true", claim("granted", "80Gi")));
    expect(202, viaFirst.ask("queue=true", claim("withdrawn", "100Gi")));
    expect(202, viaFirst.ask("queue=true", claim("still", "100Gi")));
    expect(200, viaFirst.release("ml", "withdrawn"));
    expect(200, viaFirst.release("ml", "holder"));
    viaFirst.position();

    Map<String, Double> after = queueMetrics();

    assertThat(
            List.of(
                "waiting",
                "wait_seconds_count",
                "withdrawals_total{cause=\"Deleted\"}",
                "earmarks_total"))
        .map(name -> after.get(name) - before.get(name))
        .containsOnly(1.0);
  }

  private static Map<String, Double> queueMetrics() {
    return first
        .admin()
        .get("/actuator/prometheus")
        .text()
        .lines()
        .filter(line -> line.startsWith("shareledger_queue_"))
        .map(line -> line.substring("shareledger_queue_".length()).split(" ", 2))
        .collect(Collectors.toMap(parts -> parts[0], parts -> Double.valueOf(parts[1])));
  }

  @Test
  void aNodesLeaseStartsAfreshAtATakeover() {
    expect(200, viaFirst.heartbeat("node-a", 2));
    endLease();
    Instant takeover = Instant.now();

    eventually(() -> assertThat(viaSecond.get("/nodes/node-a").text()).contains("Lost"));

    String since = viaSecond.get("/nodes/node-a").json().at("/status/ledger/since").asString();
    assertThat(Instant.parse(since)).isAfter(takeover.plusSeconds(2));
  }

  @Test
  void aReplicaThatStopsHandsItsClustersOver() {
    expect(201, viaFirst.allocate("ml", claim("a", "10Gi")));

    first.restart();

    expect(200, viaSecond.get("/namespaces/ml/claims/a"));
  }
}
