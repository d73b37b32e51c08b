package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shareledger.e2e.audit.EventStream;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.json.JsonMapper;

class TopologyIT {
  private static final String SERVICES = "dev.shareledger.e2e.process.Topology#SERVICES";
  private static final String FROM_KAFKA = "shareledger_projection_events_total.*kafka\"} [1-9].*";
  private static final int MIB = 1024 * 1024;

  @TempDir static Path folder;
  private static Topology topology;
  private static Api gateway;

  @BeforeAll
  static void up() throws Exception {
    topology = new Topology(folder);
    topology.up();
    gateway = new Api(topology.url("gateway"), topology.adminToken());
  }

  @AfterAll
  static void down() throws IOException {
    if (topology != null) {
      topology.close();
    }
  }

  @Test
  void aShareGoesFromRestToTheAuditViewBehindOneUrl() {
    String cluster = clusterWithFleet();

    Reply allocated = allocate(cluster, "notebook");

    String id = allocated.json().at("/status/ledger/shares/0/id").asString();
    Reply share = audit(cluster, "/shares/" + id, allocated);
    assertThat(share.json().get("claim").asString()).isEqualTo("notebook");
    assertThat(gateway.get("/v1/ops/clusters/" + cluster + "/projections").json().get("items"))
        .isNotEmpty();
    assertThat(gateway.get("/v3/api-docs").json().get("paths").propertyNames())
        .anyMatch(path -> path.startsWith("/v1/clusters/"))
        .anyMatch(path -> path.startsWith("/v1/audit/"))
        .anyMatch(path -> path.startsWith("/v1/ops/"));
    assertThat(gateway.get("/docs").text()).containsIgnoringCase("<html");
    assertThat(gateway.get("/").status()).isEqualTo(303);
    assertThat(
            gateway
                .send(
                    "GET",
                    "/console/" + cluster + "/operations",
                    null,
                    "Cookie",
                    "shareledger-session=" + topology.adminToken())
                .text())
        .contains("Written by", "The view audit is at");
  }

  @Test
  void anEventStreamIsNotHeldBackByTheGateway() throws IOException {
    String cluster = clusterWithFleet();
    String url =
        topology.url("gateway")
            + "/v1/audit/clusters/"
            + cluster
            + "/events/stream?tenant=ml&claim=live";

    try (EventStream stream = new EventStream(url, topology.adminToken())) {
      allocate(cluster, "live");

      assertThat(stream.next().get("subject").asString()).isEqualTo("namespaces/ml/claims/live");
    }
  }

  @Test
  void aLongPollWaitsBehindTheGatewayUntilAGrant() {
    Cluster cluster = new Cluster(gateway, clusterWithFleet());
    cluster.heartbeat("node-1", 9000);
    String path = "/nodes/node-1/assignments";
    String after = "?after=" + cluster.get(path).json().get("revision").asString();
    CompletableFuture<Reply> poll = CompletableFuture.supplyAsync(() -> cluster.get(path + after));
    Cluster.eventually(
        () -> assertThat(metrics("command-service")).contains("shareledger_assignments_waiting 1"));

    String id = Cluster.shareId(allocate(cluster.name(), "awaited"));

    assertThat(poll.join().text()).contains(id);
  }

  // The views fall back on the database, so they would look right with Kafka out of reach.
  @Test
  void eventsReachTheViewsThroughKafka() {
    String cluster = clusterWithFleet();
    AtomicInteger claims = new AtomicInteger();

    await()
        .atMost(Child.PATIENCE)
        .untilAsserted(
            () -> {
              allocate(cluster, "claim-" + claims.incrementAndGet());
              assertThat(metrics("projection-service").lines())
                  .anyMatch(line -> line.matches(FROM_KAFKA));
            });
  }

  @Test
  void everyMetricThatTheManualNamesIsServed() throws IOException {
    String limit = "/v1/clusters/" + clusterWithFleet() + "/nodes/node-1/volume-limits/disk";
    assertThat(gateway.send("PUT", limit, "{count: 1, sequence: 1}").status()).isEqualTo(200);
    assertThat(gateway.send("POST", "/v1/clusters/watched/feeds", "{}").status()).isEqualTo(201);
    String manual = Files.readString(Archive.root().resolve("docs/deployment.md"));
    List<String> named =
        Pattern.compile("`((shareledger|http)_\\w+)`")
            .matcher(manual)
            .results()
            .map(name -> name.group(1))
            .toList();

    assertThat(named).isNotEmpty();
    // Some gauges appear with their first count.
    await()
        .atMost(Child.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(
                        (metrics("command-service")
                                + metrics("projection-service")
                                + metrics("audit-api"))
                            .lines())
                    // A histogram's own name is only in its TYPE line.
                    .map(line -> line.replaceFirst("^# TYPE ", "").split("[ {]", 2)[0])
                    .containsAll(named));
  }

  @Test
  void eachServiceConnectsInItsOwnRoleAndNoneAsTheOwner() throws SQLException {
    List<String> users = new ArrayList<>();
    try (Connection owner = topology.connectAsOwner();
        ResultSet rows =
            owner
                .createStatement()
                .executeQuery(
                    """
                    select distinct usename from pg_stat_activity
                    where datname = 'shareledger' and backend_type = 'client backend'
                    """)) {
      while (rows.next()) {
        users.add(rows.getString(1));
      }
    }

    assertThat(users)
        .containsExactlyInAnyOrder(
            "shareledger_command", "shareledger_projection", "shareledger_audit");
  }

  @ParameterizedTest
  @FieldSource(SERVICES)
  void aServiceIsHealthyLogsJsonAndShowsMetricsOnlyForAToken(String service) throws IOException {
    String url = topology.url(service);

    assertThat(topology.isHealthy(service)).isTrue();
    assertThat(new Api(url, null).get("/actuator/health/liveness").status()).isEqualTo(200);
    assertThat(new Api(url, null).get("/actuator/prometheus").status()).isEqualTo(401);
    assertThat(metrics(service)).contains("jvm_memory_used_bytes");
    assertThat(topology.process(service).output().lines())
        .isNotEmpty()
        .allMatch(line -> JsonMapper.shared().readTree(line).has("message"));
  }

  @Test
  void migratingAgainChangesNothing() throws IOException {
    String cluster = clusterWithFleet();

    topology.launch("migrate").success();

    audit(cluster, "/shares", allocate(cluster, "afterwards"));
  }

  @Test
  void theGatewayPassesALargeManifestAndRefusesOnePastTheLimit() {
    String apply = "/v1/clusters/" + gateway.newCluster() + "/apply";
    String comment = "#" + " ".repeat(1022) + "\n";

    Reply large = gateway.send("POST", apply, comment.repeat(2 * 1024) + Fleet.MANIFESTS);
    Reply tooLarge = gateway.send("POST", apply, " ".repeat(32 * MIB + 1));

    assertThat(large.status()).as("%s", large).isEqualTo(200);
    assertThat(tooLarge.status()).isEqualTo(413);
    assertThat(tooLarge.header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(tooLarge.json().get("reason").asString()).isEqualTo("TooLarge");
  }

  @Test
  void commandsGoOnWhileProjectionsAreDownAndTheViewsCatchUp() throws IOException {
    String cluster = clusterWithFleet();
    topology.process("projection-service").close();
    Reply allocated;
    try {
      allocated = allocate(cluster, "meanwhile");

      Reply down = gateway.get("/v1/ops/clusters/" + cluster + "/projections");
      assertThat(down.status()).isEqualTo(503);
      assertThat(down.header("Retry-After")).isEqualTo("1");
      assertThat(down.json().get("reason").asString()).isEqualTo("Unavailable");
      assertThat(topology.isHealthy("projection-service")).isFalse();
    } finally {
      topology.launch("projection-service").awaitReadyAt(topology.url("projection-service"));
    }

    assertThat(audit(cluster, "/shares", allocated).json().at("/items/0/claim").asString())
        .isEqualTo("meanwhile");
  }

  private static String metrics(String service) {
    return new Api(topology.url(service), topology.adminToken()).get("/actuator/prometheus").text();
  }

  private static String clusterWithFleet() {
    String cluster = gateway.newCluster();
    Reply applied = gateway.send("POST", "/v1/clusters/" + cluster + "/apply", Fleet.MANIFESTS);
    assertThat(applied.status()).as("%s", applied).isEqualTo(200);
    return cluster;
  }

  private static Reply allocate(String cluster, String name) {
    String claims = "/v1/clusters/" + cluster + "/namespaces/ml/claims";
    Reply reply = gateway.send("POST", claims, Fleet.claim(name));
    assertThat(reply.status()).as("%s", reply).isEqualTo(201);
    return reply;
  }

  private static Reply audit(String cluster, String route, Reply after) {
    String path = "/v1/audit/clusters/" + cluster + route + "?atLeast=" + after.position();
    Reply reply =
        await().atMost(Child.PATIENCE).until(() -> gateway.get(path), r -> r.status() != 503);
    assertThat(reply.status()).as("%s", reply).isEqualTo(200);
    return reply;
  }
}
