package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Waits for assignments, and leases, on a service with fewer threads than there are waits. */
class LeasesIT {
  private static final String LIST = "/nodes/node-a/assignments";
  private static final ExecutorService CALLERS = Executors.newCachedThreadPool();
  private static TestLedger ledger;

  private final Cluster cluster =
      Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")) + node("node-b"));
  private final Cluster driver = cluster.asNode(ledger, "node-a");

  @BeforeAll
  static void start() {
    ledger = TestLedger.start(Map.of("server.tomcat.threads.max", 12));
  }

  @AfterAll
  static void stop() {
    ledger.close();
    CALLERS.shutdownNow();
  }

  /** The path that waits for the list to change, under a lease that does not cut the wait short. */
  private String nextChange() {
    expect(200, driver.heartbeat("node-a", 9000));
    return LIST + "?after=" + driver.get(LIST).json().get("revision").asString();
  }

  private List<CompletableFuture<Reply>> park(int count, String path) {
    List<CompletableFuture<Reply>> polls =
        Stream.generate(() -> CompletableFuture.supplyAsync(() -> driver.get(path), CALLERS))
            .limit(count)
            .toList();
    eventually(() -> assertThat(ledger.metric("assignments_waiting")).isEqualTo(count));
    return polls;
  }

  /** Read from the database, since a request would wake the writer. */
  private Instant timeOf(String type) {
    Tables tables = Tables.of(ledger.database(), cluster);
    List<JsonNode> found = new ArrayList<>();
    eventually(
        () -> {
          tables.eventsFrom(0).stream()
              .map(JsonMapper.shared()::readTree)
              .filter(event -> event.get("type").asString().contains(type))
              .forEach(found::add);
          assertThat(found).as(type).isNotEmpty();
        });
    return Instant.parse(found.get(0).get("time").asString());
  }

  @Test
  void waitsHoldNoThreadAreCappedAndAllWakeAtAGrant() {
    String path = nextChange();
    List<CompletableFuture<Reply>> polls = park(32, path);

    assertThat(expect(429, driver.get(path)).header("Retry-After")).isNotNull();
    expect(200, driver.get(LIST));
    expect(200, cluster.heartbeat("node-b", 9000));
    assertThat(ledger.metric("assignments_waiting")).isEqualTo(32);
    Reply granted = cluster.allocate("ml", claim("a", "10Gi"));

    for (CompletableFuture<Reply> poll : polls) {
      assertThat(poll.join().json().at("/shares/0/id").asString()).isEqualTo(shareId(granted));
      assertThat(poll.join().position()).isEqualTo(granted.position());
    }
    assertThat(expect(200, driver.get(path)).json().get("shares")).hasSize(1);
    assertThat(driver.get(LIST + "?driver=nic.example.com").json().get("shares")).isEmpty();
    assertThat(ledger.metric("assignments_waiting")).isZero();
  }

  @Test
  void aWaitWakesWhenADevicesAttributesChange() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    CompletableFuture<Reply> poll = park(1, nextChange()).get(0);

    expect(200, cluster.apply(slice("node-a", 2, Manifests.steppedGpu("gpu-0", "80Gi", "10Gi"))));

    assertThat(poll.join().text()).contains("UUID-gpu-0");
  }

  @Test
  void aWaitEndsAtItsTimeOrEarlyEnoughToKeepTheLease() {
    String path = nextChange();
    assertThat(path)
        .endsWith(driver.get(path + "&waitSeconds=1").json().get("revision").asString());

    expect(200, driver.heartbeat("node-a", 3));
    Reply before = driver.get(LIST);
    Reply after = driver.get(LIST + "?after=" + before.json().get("revision").asString());

    assertThat(after.text()).isEqualTo(before.text());
    assertThat(driver.heartbeat("node-a", 9000).position())
        .as("no loss")
        .isEqualTo(before.position() + 1);
  }

  @Test
  void onlyTheFirstHeartbeatIsAnEvent() {
    long before = cluster.position();

    List<Reply> beats = Together.run(8, caller -> expect(200, driver.heartbeat("node-a", 9000)));
    expect(200, driver.get(LIST));
    expect(200, driver.send("POST", "/nodes/node-a/heartbeat", null));

    assertThat(beats).filteredOn(beat -> beat.text().contains("recorded")).hasSize(1);
    assertThat(cluster.position()).isEqualTo(before + 1);
    expectProblem(404, "NotFound", cluster.get("/nodes/node-z/assignments"));
  }

  @Test
  void aLossIsMeasuredAndARepeatedHeartbeatStillCounts() {
    List<String> series =
        List.of(
            "shares_enforce_seconds_count",
            "shares_reclaim_seconds_count",
            "shares_steps_total{step=\"unknown\"}",
            "allocations_ended_total{cause=\"Fenced\"}",
            "refusals_total{reason=\"StillFenced\",rule=\"none\"}");
    List<Double> before = series.stream().map(ledger::metric).toList();
    expect(
        200,
        driver.report(shareId(cluster.allocate("ml", claim("a", "10Gi"))), "{state: Enforced}"));
    expect(200, driver.heartbeat("node-a", 1, "Idempotency-Key", "beat"));
    timeOf("share.unknown");
    assertThat(cluster.get("/reclaiming").json().get("lost").toString()).isEqualTo("[\"node-a\"]");
    assertThat(ledger.metric("shares_unknown")).isEqualTo(1);
    assertThat(ledger.metric("nodes_lost")).isPositive();

    expect(200, cluster.send("POST", "/nodes/node-a/fence", null));
    expect(409, cluster.send("DELETE", "/nodes/node-a/fence", null));
    assertThat(ledger.metric("shares_unknown")).isZero();
    assertThat(series.stream().map(ledger::metric))
        .isEqualTo(before.stream().map(count -> count + 1).toList());

    String beats = "commands_total{command=\"Heartbeat\",outcome=\"NodeStands\"}";
    double heard = ledger.metric(beats);
    assertThat(
            driver.heartbeat("node-a", 1, "Idempotency-Key", "beat").header("Idempotent-Replayed"))
        .isEqualTo("true");
    assertThat(ledger.metric(beats)).isEqualTo(heard + 1);
  }

  @Test
  void aStopEndsTheWaitsAndThenDeadlinesComeWithoutARequestAndLeasesStartAfresh() {
    expect(200, driver.heartbeat("node-a", 9000));
    expect(201, cluster.ask("ttlSeconds=2", claim("brief", "10Gi")));
    CompletableFuture<Reply> poll = park(1, nextChange()).get(0);
    expect(200, cluster.heartbeat("node-b", 2));
    Instant stopping = Instant.now();

    ledger.restart();

    assertThat(poll.join().status()).isEqualTo(200);
    assertThat(timeOf("node.lost")).isAfter(stopping.plusSeconds(2));
    assertThat(timeOf("share.releasing"))
        .isAfterOrEqualTo(timeOf("share.allocated").plusSeconds(2));
    assertThat(
            cluster.get("/namespaces/ml/claims/brief").json().at("/status/ledger/cause").asString())
        .isEqualTo("Expired");
  }

  @Test
  void aCommitThatStallsForLongerThanTheLeaseLosesNoNode() throws SQLException {
    CompletableFuture<Reply> held;
    try (Connection other = ledger.database().asOwner().getConnection();
        Statement lock = other.createStatement()) {
      other.setAutoCommit(false);
      lock.execute("select from ledger.clusters where name = '" + cluster.name() + "' for update");
      // The first heartbeat is an event, so its commit waits for the row.
      held = CompletableFuture.supplyAsync(() -> driver.heartbeat("node-a", 3), CALLERS);
      JdbcClient sql = JdbcClient.create(ledger.database().asOwner());
      String stalled =
          "select count(*) from pg_locks where not granted and waitstart < now() - interval '3.5 s'";
      eventually(() -> assertThat(sql.sql(stalled).query(Long.class).single()).isPositive());
      other.rollback();
    }

    long position = expect(200, held.join()).position();
    assertThat(driver.heartbeat("node-a", 9000).position()).isEqualTo(position + 1);
  }
}
