package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import dev.shareledger.projection.jobs.JobRunner;
import dev.shareledger.store.ServiceRole;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobsIT {
  private static final String REBUILD = "/projections/audit/rebuild";

  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Ops.busyCluster(ledger);
  private final Tables tables = Tables.of(ledger.database(), cluster);
  private final Ops ops = new Ops(cluster);

  @Test
  void duringRebuildsUnderLoadNoQueryFailsOrGoesBackwards() {
    long first = ViewRows.liveId(tables);
    AtomicBoolean over = new AtomicBoolean();
    List<Integer> rounds =
        Together.run(
            4,
            caller -> {
              try {
                return caller == 0
                    ? rebuildAndCompare()
                    : caller == 1 ? command(over) : query(over);
              } finally {
                over.set(true);
              }
            });

    assertThat(rounds).allMatch(count -> count > 1);
    assertThat(ViewRows.liveId(tables)).isNotEqualTo(first);
    assertThat(cluster.audit("/shares")).hasSize(2 + rounds.get(1));
    eventually(
        () ->
            assertThat(
                    tables.number(
                        "select count(*) from views.projections where cluster_id = :cluster"))
                .isOne());
    assertThat(ViewRows.of(tables, first)).isEmpty();
  }

  private int rebuildAndCompare() {
    List<String> jobs = Stream.generate(() -> ops.start(REBUILD)).limit(3).toList();
    jobs.forEach(ops::succeeded);
    assertThat(ops.compare().get("differences")).isEmpty();
    return jobs.size();
  }

  private int command(AtomicBoolean over) {
    int count = 0;
    for (; !over.get(); count++) {
      expect(201, cluster.allocate("ml", claim("load", "1Gi")));
      expect(200, cluster.release("ml", "load"));
    }
    return count;
  }

  private int query(AtomicBoolean over) {
    int count = 0;
    for (long seen = 0; !over.get(); count++) {
      Reply held = expect(200, cluster.query("/shares?state=Allocated"));
      assertThat(held.position()).isGreaterThanOrEqualTo(seen);
      assertThat(column(held.json().get("items"), "/claim"))
          .isIn(List.of("b"), List.of("b", "load"));
      seen = held.position();
    }
    return count;
  }

  @Test
  void aJobIsStartedOnceForItsKeyAndIsOnRecord() {
    String path = REBUILD + "?reason=drill&onBehalfOf=ana&reference=T-1";
    Reply rehearsed =
        Ops.checked(
            "rebuild", 202, ops.send("POST", path + "&dryRun=true", null, "Idempotency-Key", "k"));
    assertThat(rehearsed.text()).isEqualTo("{\"total\":" + (cluster.position() + 1) + "}");

    List<Reply> replies =
        Together.run(
            3,
            i ->
                Ops.checked(
                    "rebuild",
                    202,
                    ops.send("POST", path, "{}", "Idempotency-Key", i == 0 ? "k" : "\"k\"")));
    String id = replies.get(0).json().get("id").asString();
    assertThat(replies).map(Reply::text).containsOnly("{\"id\":\"" + id + "\"}");
    assertThat(replies)
        .map(reply -> reply.header("Idempotent-Replayed"))
        .containsExactlyInAnyOrder(null, "true", "true");
    expectProblem(
        422, "IdempotencyKeyReused", ops.send("POST", REBUILD, null, "Idempotency-Key", "k"));
    expectProblem(422, "Invalid", ops.send("POST", REBUILD, null, "If-Match", "1"));
    expectProblem(422, "Invalid", ops.send("POST", REBUILD, "{\"dryRun\": true}"));
    expectProblem(404, "NotFound", ops.send("POST", "/projections/other/rebuild", null));
    expectProblem(404, "NotFound", ops.send("GET", "/jobs/no-id", null));
    expectProblem(
        404,
        "NotFound",
        new Ops(new Cluster(cluster.api(), cluster.api().newCluster()))
            .send("GET", "/jobs/" + id, null));

    assertThat(ops.succeeded(id).get("reason").asString()).isEqualTo("drill");
    Ops.checked("cancelJob", 409, ops.send("POST", "/jobs/" + id + "/cancel", null));
    assertThat(column(ops.send("GET", "/jobs", null).json().get("items"), "/id"))
        .containsExactly(id);
    JsonNode event = ops.actions(1).get(0);
    assertThat(
            Stream.of(
                "/actor",
                "/onbehalfof",
                "/reason",
                "/reference",
                "/data/action",
                "/data/details/job"))
        .map(field -> event.at(field).asString())
        .containsExactly("admin", "ana", "drill", "T-1", "Rebuild", id);
  }

  @Test
  void aCancelledRebuildLeavesTheLiveViewsAndNoRows() throws Exception {
    long live = ViewRows.liveId(tables);
    long abandoned;
    try (AutoCloseable unused = ViewRows.holdSwaps(tables)) {
      String id = ops.start(REBUILD);
      eventually(() -> assertThat(ops.job(id).path("error").asString("")).contains("held back"));
      abandoned =
          tables.number(
              "select id from views.projections where cluster_id = :cluster and not live");
      assertThat(ViewRows.of(tables, abandoned)).isNotEmpty();

      String cancel = "/jobs/" + id + "/cancel";
      expect(200, ops.send("POST", cancel + "?dryRun=true", null));
      assertThat(ops.job(id).get("state").asString()).isEqualTo("Running");
      Ops.checked("cancelJob", 200, ops.send("POST", cancel, null));
      expect(200, ops.send("POST", cancel, null));
      assertThat(ops.job(id).get("state").asString()).isEqualTo("Cancelled");
    }

    assertThat(column(ops.actions(2), "/data/action")).containsExactly("Rebuild", "CancelJob");
    eventually(() -> assertThat(ViewRows.of(tables, abandoned)).isEmpty());
    assertThat(ViewRows.liveId(tables)).isEqualTo(live);
  }

  @Test
  void jobsWaitBehindAnotherReplicasUpToALimitAndGoOnWhereItStopped() {
    String topic = "replay." + UUID.randomUUID();
    tables.change(
        "insert into ledger.jobs (cluster_id, kind, done, total, from_position, topic, actor, owner, lease_until) "
            + "values (:cluster, 'Republish', 2, 4, 1, '"
            + topic
            + "', 'admin', 'other', 'infinity')");
    List<String> queued =
        IntStream.range(0, 15).mapToObj(i -> ops.start("/republish?to=0&topic=" + topic)).toList();
    expectProblem(429, "Overloaded", ops.send("POST", REBUILD, null));
    JsonNode page = Ops.checked("listJobs", 200, ops.send("GET", "/jobs?limit=15", null)).json();
    JsonNode rest = ops.send("GET", "/jobs?cursor=" + page.get("next").asString(), null).json();
    assertThat(column(page.get("items"), "/id")).startsWith(queued.get(14)).endsWith(queued.get(0));
    assertThat(column(rest.get("items"), "/done")).containsExactly("2");
    queued
        .subList(2, 15)
        .forEach(id -> expect(200, ops.send("POST", "/jobs/" + id + "/cancel", null)));

    try (JobRunner unused =
        new JobRunner(
            ledger.database().as(ServiceRole.PROJECTION),
            Topics.named(ledger.topic()),
            "second",
            name -> {},
            new SimpleMeterRegistry())) {
      assertThat(Topics.read(topic, cluster)).isEmpty();
      tables.change(
          "update ledger.jobs set lease_until = now() where cluster_id = :cluster and owner = 'other'");
      ops.succeeded(queued.get(1));
    }

    List<String> log = Topics.stored(tables);
    assertThat(Topics.read(topic, cluster))
        .containsExactly(log.get(3), log.get(4), log.get(0), log.get(0));
  }

  @Test
  void aRepublicationTakesItsRangeFromTheBodyAndRefusesWhatItMustNotSend() {
    String topic = "replay." + UUID.randomUUID();
    Map.of(
            "{\"topic\": \"" + ledger.topic() + ".checkpoints\"}",
            "topic",
            "{\"topic\": \"__consumer_offsets\"}",
            "topic",
            "{\"topic\": \"a b\"}",
            "topic",
            "{\"topic\": \"..\"}",
            "topic",
            "{\"from\": 3, \"to\": 2}",
            "to",
            "{\"to\": 1000}",
            "to",
            "{\"from\": 1.5}",
            "from",
            "{\"from\": [1]}",
            "from",
            "{\"form\": 1}",
            "form",
            "[1]",
            "body")
        .forEach(
            (body, field) ->
                assertThat(
                        expectProblem(422, "Invalid", ops.send("POST", "/republish", body))
                            .at("/errors/0/field")
                            .asString())
                    .isEqualTo(field));
    expectProblem(422, "Invalid", ops.send("POST", "/republish?from=1", "from: 2"));
    expectProblem(400, "Unreadable", ops.send("POST", "/republish", "{\"from\": ["));
    assertThat(ops.send("GET", "/jobs", null).json().get("items")).isEmpty();

    Reply started =
        expect(202, ops.send("POST", "/republish", "\ufefffrom: 2\r\nto: 6\r\ntopic: " + topic));

    assertThat(ops.succeeded(started.json().get("id").asString()).get("total").asLong())
        .isEqualTo(5);
    assertThat(Topics.read(topic, cluster)).isEqualTo(Topics.stored(tables).subList(2, 7));
    assertThat(ops.actions(1).get(0).at("/data/details/topic").asString()).isEqualTo(topic);
  }
}
