package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.projection.feed.Portion;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two replicas of everything, either of which may be asked. */
class ReplicasIT {
  private static final int REFUSALS = 20;
  private static final int PARTITIONS = 6;

  private static TestLedger first;
  private static TestLedger second;

  private final Cluster owner = Cluster.with(first, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Cluster other = new Cluster(adminOf(second), owner.name());

  /** Both replicas trust the first one's issuer. */
  private static Api adminOf(TestLedger replica) {
    return replica.as(
        first
            .tokens()
            .mint("admin", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(1)));
  }

  private static double metric(TestLedger replica, String series) {
    return TestLedger.metric(adminOf(replica), series);
  }

  @BeforeAll
  static void start() {
    first =
        TestLedger.start(
            Map.of("shareledger.replica", "first", "shareledger.budget.refusals", REFUSALS));
    Map<String, Object> settings = new HashMap<>(first.settings());
    settings.remove("shareledger.port");
    settings.put("shareledger.replica", "second");
    second = TestLedger.start(settings);
  }

  @AfterAll
  static void stop() {
    first.close();
    second.close();
  }

  @BeforeEach
  void theFirstOwnsIt() {
    assertThat(owner.get("/status").json().at("/owner/replica").asString()).isEqualTo("first");
  }

  @Test
  void anotherReplicaGivesTheOwnersAnswersHeadersAndRefusals() {
    Reply granted = expect(201, other.allocate("ml", claim("a", "10Gi"), "Idempotency-Key", "k"));

    Reply repeated = owner.allocate("ml", claim("a", "10Gi"), "Idempotency-Key", "k");
    assertThat(List.of(repeated.text(), repeated.header("ETag"), repeated.position()))
        .containsExactly(granted.text(), granted.header("ETag"), granted.position());
    assertThat(
            other
                .allocate("ml", claim("a", "10Gi"), "Idempotency-Key", "k")
                .header("Idempotent-Replayed"))
        .isEqualTo("true");
    expect(412, other.release("ml", "a", "If-Match", "\"999\""));
    expect(
        403,
        new Cluster(
                second.as(
                    first
                        .tokens()
                        .mint(
                            "reader",
                            List.of("auditor"),
                            List.of(),
                            List.of(),
                            null,
                            Duration.ofHours(1))),
                owner.name())
            .release("ml", "a"));
    assertThat(other.get("/status").json().at("/owner/replica").asString()).isEqualTo("first");
  }

  @Test
  void aLongPollIsPassedOn() {
    String revision =
        expect(200, other.get("/nodes/node-a/assignments")).json().get("revision").asString();
    CompletableFuture<Reply> poll =
        CompletableFuture.supplyAsync(
            () -> other.get("/nodes/node-a/assignments?waitSeconds=30&after=" + revision));

    String share = Cluster.shareId(owner.allocate("ml", claim("a", "10Gi")));

    assertThat(expect(200, poll.join()).text()).contains(share);
  }

  @Test
  void noTokenIsSentToAnAddressThatOnlyTheDatabaseVouchesFor() {
    Tables tables = Tables.of(first.database(), owner);
    String rewrite =
        "update ledger.replicas set address = %s where name = 'first' and :cluster > 0";
    try {
      eventually(
          () -> {
            tables.change(rewrite.formatted("'" + second.url() + "'"));
            double before = metric(second, "forwarded_total{outcome=\"answered\"}");
            Cluster.expectProblem(503, "NotOwner", other.get("/claims"));
            assertThat(metric(second, "forwarded_total{outcome=\"answered\"}")).isEqualTo(before);
          });
    } finally {
      tables.change(rewrite.formatted("'" + first.url() + "'"));
    }
  }

  @Test
  void aFloodOfRefusalsIsTurnedAwayUnrecordedWhileOthersGoOn() {
    expect(201, owner.allocate("ml", claim("held", "10Gi")));
    List<Reply> flood =
        IntStream.range(0, 3 * REFUSALS)
            .mapToObj(each -> other.allocate("ml", claim("large", "100Gi")))
            .toList();

    List<Reply> turnedAway = flood.stream().filter(reply -> reply.status() == 429).toList();
    assertThat(turnedAway).isNotEmpty().allMatch(reply -> reply.header("Retry-After") != null);
    assertThat(owner.audit("/events?type=claim.refused"))
        .hasSize(flood.size() - turnedAway.size())
        .hasSizeGreaterThanOrEqualTo(REFUSALS);
    expect(200, owner.release("ml", "held"));
    expect(201, owner.allocate("research", claim("fine", "10Gi")));
  }

  /** Names taken as they come may all fall to one replica. */
  private static String nameIn(int partition) {
    return Stream.iterate(0, n -> n + 1)
        .map(n -> "dealt-" + n)
        .filter(new Portion(Set.of(partition), PARTITIONS)::has)
        .findFirst()
        .orElseThrow();
  }

  @Test
  void kafkaDealsTheViewsOutAndAllOfThemFollow() {
    eventually(
        () ->
            assertThat(
                    List.of(
                        metric(first, "projection_partitions"),
                        metric(second, "projection_partitions")))
                .containsOnly(PARTITIONS / 2.0));

    for (int partition = 0; partition < PARTITIONS; partition++) {
      Cluster cluster = Cluster.named(first, nameIn(partition), fleet(sharedGpu("gpu-0", "80Gi")));
      expect(201, cluster.allocate("ml", claim("a", "10Gi")));
      assertThat(column(cluster.audit("/shares"), "/claim")).containsExactly("a");
    }

    for (TestLedger replica : List.of(first, second)) {
      assertThat(
              metric(replica, "projection_events_total{source=\"kafka\"}")
                  + metric(replica, "projection_events_total{source=\"database\"}"))
          .isPositive();
    }
  }
}
