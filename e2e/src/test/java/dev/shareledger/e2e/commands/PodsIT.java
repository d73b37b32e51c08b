package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Workloads.machine;
import static dev.shareledger.e2e.support.Workloads.pod;
import static dev.shareledger.e2e.support.Workloads.rollout;
import static dev.shareledger.e2e.support.Workloads.running;
import static dev.shareledger.e2e.support.Workloads.sized;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Pods are placed, listed, resized and stopped over HTTP. */
class PodsIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String PODS = "/namespaces/ml/pods";

  private final Cluster cluster = Cluster.with(LEDGER, machine("node-a", 4));

  @Test
  void whatAPodRunsIsInNoEvent() {
    String pod =
        """
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: %s, namespace: ml, annotations: {note: hush-note}}
        spec:
          nodeName: %s
          initContainers: [{name: first, image: hush-image, command: [hush-init]}]
          containers:
          - {name: app, image: hush-image, command: [hush-command], args: [hush-arg], env: [{name: hush-name, value: hush-value}],
             resources: {requests: {cpu: %d}}}
        """;
    expect(201, cluster.place("ml", pod.formatted("placed", "null", 1)));
    expect(409, cluster.place("ml", pod.formatted("refused", "null", 9)));
    expect(
        200,
        cluster.apply(pod.formatted("queued", "null", 9) + pod.formatted("adopted", "node-a", 1)));
    expect(202, resize("placed", 2));

    assertThat(cluster.audit("/events?tenant=ml").toString())
        .contains("placed", "refused", "queued", "adopted")
        .doesNotContain("hush");
  }

  @RepeatedTest(5)
  void placingAPodRacesWithResizingIt() {
    expect(201, cluster.place("ml", pod("other", 2)));
    cluster.heartbeat("node-a", 9000);

    List<Reply> replies =
        Together.run(2, caller -> caller == 0 ? cluster.place("ml", pod("p", 2)) : resize("p", 3));

    expect(201, replies.get(0));
    assertThat(replies.get(1).status()).isIn(202, 404);
    assertThat(reasons(read("p")))
        .filteredOn("Deferred"::equals)
        .hasSize(replies.get(1).status() == 202 ? 1 : 0);
    assertThat(nodeUse().at("/requested/cpu").asString()).isEqualTo("4");
  }

  @RepeatedTest(5)
  void roomForAWaitingPodRacesWithResizingIt() {
    expect(201, cluster.place("ml", pod("other", 2)));
    expect(201, cluster.place("ml", pod("leaving", 2)));
    expect(202, cluster.send("POST", PODS + "?queue=true", pod("p", 2)));

    Together.run(
        2, caller -> caller == 0 ? expect(200, delete("leaving")) : expect(202, resize("p", 3)));

    JsonNode pod = read("p");
    boolean bound = pod.get("spec").has("nodeName");
    assertThat(reasons(pod)).contains(bound ? "Deferred" : "Unschedulable");
    assertThat(nodeUse().at("/requested/cpu").asString()).isEqualTo(bound ? "4" : "2");
  }

  @Test
  void aDeferredResizeKeepsNewPodsOutUntilItHasGrown() {
    expect(200, cluster.apply(machine("node-a", 8)));
    expect(201, cluster.place("ml", pod("a", 4)));
    expect(201, cluster.place("ml", pod("b", 3)));
    assertThat(reasons(expect(202, resize("a", 6)).json())).contains("Deferred");
    assertThat(nodeUse().at("/requested/cpu").asString()).isEqualTo("7");
    assertThat(nodeUse().at("/awaited/cpu").asString()).isEqualTo("2");

    JsonNode refused = expectProblem(409, "NoFit", cluster.place("ml", pod("c", 1)));
    assertThat(column(refused.at("/refusal/nearestNode/awaitedByPods"), "/pod"))
        .containsExactly("a");

    expect(200, delete("b"));
    assertThat(reasons(read("a"))).doesNotContain("Deferred");
    expect(201, cluster.place("ml", pod("c", 1)));
    assertThat(nodeUse().has("awaited")).isFalse();
  }

  @Test
  void aSharedClaimIsReservedForThePodsThatStillRun() {
    expect(
        200,
        cluster.send(
            "POST",
            "/apply?namespace=ml",
            Manifests.GPU_CLASS
                + Manifests.slice("node-a", 1, Manifests.sharedGpu("gpu-0", "80Gi"))
                + Manifests.claims("10Gi", "shared")));
    for (String name : List.of("p", "q")) {
      expect(
          201,
          cluster.place(
              "ml", pod(name, 1, "resourceClaims: [{name: gpu, resourceClaimName: shared}]")));
    }
    assertThat(column(cluster.list("/claims").get(0).at("/status/reservedFor"), "/name"))
        .containsExactly("p", "q");
    expectProblem(409, "InUse", cluster.release("ml", "shared"));

    long finished = expect(200, report("p", "{phase: Succeeded}")).position();
    Reply late = expect(200, report("p", running(1, 1)));

    assertThat(late.json().get("result").asString()).isEqualTo("unchanged");
    assertThat(late.position()).isEqualTo(finished);
    assertThat(
            column(
                cluster.get("/namespaces/ml/claims/shared").json().at("/status/reservedFor"),
                "/name"))
        .containsExactly("q");
  }

  @Test
  void listsAreFilteredPageByPage() {
    expect(
        200,
        cluster.send(
            "POST",
            "/apply?namespace=ml",
            machine("node-b", 4)
                + pod("a", 1, "nodeName: node-a")
                + pod("b", 1, "nodeName: node-b")
                + pod("c", 99)
                + pod("d", 1, "nodeName: node-a")
                + pod("e", 1, "nodeName: node-a")));
    expect(200, report("d", "{phase: Succeeded}"));

    assertThat(names("/pods?limit=2")).containsExactly("a", "b", "c", "d", "e");
    assertThat(names(PODS + "?limit=1&node=node-a")).containsExactly("a", "d", "e");
    assertThat(names("/pods?limit=1&node=node-a&phase=Pending")).containsExactly("a", "e");
    assertThat(names("/pods?phase=Succeeded")).containsExactly("d");

    expect(200, cluster.heartbeat("node-b", 1));
    eventually(() -> assertThat(names("/pods?phase=Unknown")).containsExactly("b"));
  }

  @Test
  void aWaitingNodeIsWokenByItsPodAndThePodStaysChargedUntilItHasStopped() {
    expect(200, cluster.heartbeat("node-a", 9000));
    String path = "/nodes/node-a/assignments";
    String revision = cluster.get(path).json().get("revision").asString();
    CompletableFuture<Reply> poll =
        CompletableFuture.supplyAsync(() -> cluster.get(path + "?after=" + revision));
    eventually(() -> assertThat(LEDGER.metric("assignments_waiting")).isPositive());

    expect(201, cluster.place("ml", pod("p", 4)));
    assertThat(column(poll.join().json().path("pods"), "/action")).containsExactly("Run");

    assertThat(delete("p").json().get("result").asString()).isEqualTo("terminating");
    expectProblem(409, "NoFit", cluster.place("ml", pod("next", 1)));
    expect(200, report("p", "{phase: Succeeded}"));
    assertThat(delete("p").json().get("result").asString()).isEqualTo("absent");
    expect(201, cluster.place("ml", pod("next", 1)));
  }

  @Test
  void theMetricsFollowPodsAndRollouts() {
    List<String> series =
        List.of(
            "pods_place_seconds_count",
            "pods_resize_seconds_count",
            "pods_resizes_total{outcome=\"completed\"}",
            "rollouts_ended_total{state=\"Succeeded\"}",
            "pods_waiting");
    List<Double> before = series.stream().map(LEDGER::metric).toList();

    expect(201, cluster.place("ml", pod("p", 1)));
    expect(202, cluster.send("POST", PODS + "?queue=true", pod("large", 9)));
    expect(201, cluster.send("POST", "/namespaces/ml/rollouts", rollout("more", 2)));

    eventually(
        () ->
            assertThat(series)
                .zipSatisfy(
                    before,
                    (name, old) -> assertThat(LEDGER.metric(name)).as(name).isEqualTo(old + 1)));
  }

  private Reply resize(String pod, int cpus) {
    return cluster.send("POST", PODS + "/" + pod + "/resize", sized(cpus));
  }

  private Reply report(String pod, String body) {
    return cluster.send("POST", PODS + "/" + pod + "/status", body);
  }

  private Reply delete(String pod) {
    return cluster.send("DELETE", PODS + "/" + pod, null);
  }

  private JsonNode read(String pod) {
    return expect(200, cluster.get(PODS + "/" + pod)).json();
  }

  private List<String> names(String path) {
    return column(cluster.list(path), "/metadata/name");
  }

  private JsonNode nodeUse() {
    return cluster.get("/nodes/node-a").json().requiredAt("/status/ledger");
  }

  private static List<String> reasons(JsonNode pod) {
    return column(pod.at("/status/conditions"), "/reason");
  }
}
