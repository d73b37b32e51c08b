package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ProjectionIT {
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Tables tables = Tables.of(ledger.database(), cluster);

  @Test
  void aFailingHandlerStopsItsProjectionAndSkipsNothing() {
    Cluster other = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
    long before = cluster.position();
    cluster.audit("/shares");
    // Holdings are written after shares, which must be rolled back with them.
    tables
        .sql()
        .sql("alter table views.holdings add constraint poison check (tenant <> 'poison')")
        .update();
    try {
      expect(201, cluster.allocate("poison", claim("a", "10Gi")));
      long position = expect(201, cluster.allocate("ml", claim("b", "10Gi"))).position();

      eventually(
          () -> assertThat(cluster.projection().get("state").asString()).isEqualTo("Failed"));
      assertThat(cluster.projection().get("error").asString()).contains("poison");
      assertThat(cluster.projection().get("lag").asLong()).isEqualTo(2);
      assertThat(cluster.projection().get("stuckAt").asLong()).isEqualTo(before + 1);
      eventually(
          () ->
              assertThat(ledger.admin().get("/actuator/prometheus").text())
                  .contains(
                      "shareledger_projection_failed 1.0",
                      "shareledger_projection_stuck_position{cluster=\"%s\"} %d.0"
                          .formatted(cluster.name(), before + 1)));
      List<String> needs =
          List.of(
              "atLeast=" + position,
              "atPosition=" + position,
              "from=2201-01-01T00:00:00Z",
              "to=2201-01-01T00:00:00Z");
      for (Reply behind :
          Together.run(needs.size(), i -> cluster.query("/shares?" + needs.get(i)))) {
        expectProblem(503, "ViewBehind", behind);
        assertThat(behind.position()).isEqualTo(before);
      }
      assertThat(cluster.query("/shares").json().get("items")).isEmpty();
      expect(201, other.allocate("ml", claim("a", "10Gi")));
      assertThat(other.audit("/shares")).hasSize(1);
    } finally {
      tables.sql().sql("alter table views.holdings drop constraint poison").update();
    }

    assertThat(column(cluster.audit("/shares"), "/claim")).containsExactly("a", "b");
    assertThat(cluster.projection().get("state").asString()).isEqualTo("Running");
  }

  @Test
  void anEditedEventNeverEntersAView() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    cluster.audit("/shares");
    eventually(() -> assertThat(cluster.get("/status").json().at("/relay/lag").asLong()).isZero());
    tables.editEvent(4, "10Gi", "70Gi");
    try {
      tables.forgetViews();

      eventually(
          () ->
              assertThat(cluster.projection().path("error").asString(""))
                  .startsWith("event 4 has been changed"));
    } finally {
      tables.editEvent(4, "70Gi", "10Gi");
    }
    assertThat(column(cluster.audit("/shares"), "/granted/memory")).containsExactly("10Gi");
  }

  @Test
  void anEditedEventFailsEveryJobAtItsPositionAndLeavesTheLiveViews() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    expect(201, cluster.allocate("ml", claim("b", "10Gi")));
    List<JsonNode> shares = cluster.audit("/shares");
    eventually(() -> assertThat(cluster.get("/status").json().at("/relay/lag").asLong()).isZero());
    Ops ops = new Ops(cluster);
    String topic = "replay." + UUID.randomUUID();
    tables.editEvent(4, "10Gi", "70Gi");
    try {
      List<String> jobs =
          Stream.of(
                  "/projections/audit/rebuild",
                  "/projections/audit/compare",
                  "/republish?topic=" + topic)
              .map(ops::start)
              .toList();

      assertThat(jobs)
          .map(ops::ended)
          .allSatisfy(
              job -> {
                assertThat(job.get("state").asString()).isEqualTo("Failed");
                assertThat(job.get("stuckAt").asLong()).isEqualTo(4);
                assertThat(job.get("error").asString()).startsWith("event 4 has been changed");
              });
      assertThat(Topics.read(topic, cluster)).isEqualTo(Topics.stored(tables).subList(0, 4));
      assertThat(cluster.audit("/shares")).isEqualTo(shares);
    } finally {
      tables.editEvent(4, "70Gi", "10Gi");
    }
  }

  @Test
  void theVeryEventIsNamedAmongManyAndTheCommandsBeforeItAreKept() {
    cluster.audit("/shares");
    tables
        .sql()
        .sql("alter table views.slices add constraint poison check (name <> 'poison') not valid")
        .update();
    try {
      long sound = expect(201, cluster.allocate("ml", claim("a", "10Gi"))).position();
      expect(
          200,
          cluster.apply(
              Stream.of("n1", "n2", "poison", "n3")
                  .map(name -> slice(name, 1, sharedGpu("gpu-0", "1Gi")))
                  .collect(Collectors.joining())));
      List<String> events = Topics.stored(tables);
      long culprit =
          IntStream.range(0, events.size())
              .filter(at -> events.get(at).contains("poison"))
              .findFirst()
              .orElseThrow();
      tables.forgetViews();

      eventually(
          () -> assertThat(cluster.projection().path("stuckAt").asLong(-1)).isEqualTo(culprit));
      assertThat(culprit).isGreaterThan(sound + 1);
      assertThat(cluster.projection().get("position").asLong()).isEqualTo(sound);
      Ops ops = new Ops(cluster);
      assertThat(ops.ended(ops.start("/projections/audit/rebuild")).get("stuckAt").asLong())
          .isEqualTo(culprit);
    } finally {
      tables.sql().sql("alter table views.slices drop constraint poison").update();
    }
    assertThat(cluster.audit("/capacity")).isNotEmpty();
    assertThat(cluster.projection().has("stuckAt")).isFalse();
  }
}
