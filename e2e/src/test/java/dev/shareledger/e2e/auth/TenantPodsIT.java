package dev.shareledger.e2e.auth;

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
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What only the state or the body can tell of who may do what to a pod. */
class TenantPodsIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String WEB = "/namespaces/ml/pods/web";
  private static final String LIMITS =
      "---\n{apiVersion: v1, kind: LimitRange, metadata: {name: sizes}, spec: {limits: [{type: Container, min: {cpu: 1}}]}}\n";
  private static final String GROUP =
      "---\n{apiVersion: scheduling.k8s.io/v1alpha2, kind: PodGroup, metadata: {name: team}, spec: {schedulingPolicy: {basic: {}}}}\n";

  private final Cluster admin = Cluster.with(LEDGER, machine("node-a", 8));
  private final Cluster ml = admin.as(LEDGER, "platform", "ml");
  private final Cluster operator = admin.as(LEDGER, "operator");

  @Test
  void listsLeaveOtherTenantsOut() {
    for (String namespace : List.of("hidden", "ml")) {
      expect(
          200, admin.send("POST", "/apply?namespace=" + namespace, LIMITS + GROUP + pod("web", 1)));
      expect(201, admin.send("POST", "/namespaces/" + namespace + "/rollouts", rollout("more", 2)));
    }

    for (String path :
        List.of("/pods", "/pods?node=node-a", "/rollouts", "/limitranges", "/podgroups")) {
      String field = path.equals("/rollouts") ? "/namespace" : "/metadata/namespace";
      assertThat(column(admin.list(path), field)).as(path).containsExactly("hidden", "ml");
      assertThat(column(ml.list(path), field)).as(path).containsExactly("ml");
    }
  }

  @Test
  void eachAppliedObjectNeedsItsOwnPermission() {
    Cluster ownAdmin = admin.as(LEDGER, "admin", "ml");
    String runtime =
        "---\n{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata}\n";
    String priority =
        "---\n{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: top}, value: 9}\n";
    long before = admin.position();

    for (Cluster tenant : List.of(ml, ownAdmin)) {
      for (String body :
          List.of(pod("adopted", 1, "nodeName: node-a"), LIMITS, runtime, priority)) {
        expect(403, tenant.send("POST", "/apply?namespace=ml", pod("web", 1) + body));
      }
      expect(403, tenant.send("POST", "/apply?namespace=hidden", pod("web", 1)));
      expect(403, tenant.send("POST", "/apply?namespace=hidden", GROUP));
    }
    expect(
        422,
        ml.place("ml", pod("web", 1).replace("{name: web,", "{name: web, namespace: hidden,")));

    assertThat(admin.position()).isEqualTo(before);
    Reply applied = expect(200, ml.send("POST", "/apply?namespace=ml", pod("web", 1) + GROUP));
    assertThat(column(applied.json().get("items"), "/kind")).containsExactly("Pod", "PodGroup");
    expect(201, ml.place("ml", pod("pinned", 1, "nodeName: node-a")));
  }

  @Test
  void aRefusalNamesADeferredResizeOnlyToThoseWhoMayReadIt() {
    expect(201, admin.place("hidden", pod("grower", 4)));
    expect(201, ml.place("ml", pod("web", 3)));
    expect(202, admin.send("POST", "/namespaces/hidden/pods/grower/resize", sized(6)));

    assertThat(expect(409, ml.place("ml", pod("late", 1))).text())
        .contains("awaitedBy")
        .doesNotContain("hidden", "grower");
    assertThat(
            expectProblem(409, "NoFit", admin.place("ml", pod("late", 1))).get("detail").asString())
        .contains("hidden/grower");

    expect(202, admin.send("POST", "/namespaces/ml/pods?queue=true", pod("late", 1)));
    assertThat(admin.get("/namespaces/ml/pods/late").text()).contains("grower");
    assertThat(
            ml.get("/namespaces/ml/pods/late").text()
                + admin.as(LEDGER, "auditor", "ml").audit("/events"))
        .contains("awaitedBy")
        .doesNotContain("hidden", "grower");
  }

  @Test
  void aNodeReportsOnlyOnItsOwnPods() {
    long placed = expect(201, ml.place("ml", pod("web", 1))).position();

    expect(403, admin.asNode(LEDGER, "node-b").send("POST", WEB + "/status", running(1, 1)));
    Cluster node = admin.asNode(LEDGER, "node-a");
    assertThat(
            expect(200, node.send("POST", WEB + "/status?uid=older", "{phase: Failed}"))
                .json()
                .get("known")
                .asBoolean())
        .isFalse();
    assertThat(admin.position()).isEqualTo(placed);

    expect(200, node.send("POST", WEB + "/status", running(1, 1)));
    assertThat(ml.get(WEB).json().at("/status/phase").asString()).isEqualTo("Running");
  }

  @Test
  void aResizeIsApprovedByAnotherVerifiedSubjectAsItWasRead() {
    expect(200, admin.send("PUT", "", "{settings: {approveAbove: cpu=2}}"));
    expect(201, ml.place("ml", pod("web", 1)));
    String read = expect(202, ml.send("POST", WEB + "/resize", sized(3))).header("ETag");
    expect(202, admin.send("POST", WEB + "/resize?onBehalfOf=ana", sized(4)));

    expect(403, ml.send("POST", WEB + "/resize/approve", null));
    expectProblem(
        409, "OwnRequest", admin.send("POST", WEB + "/resize/approve?onBehalfOf=bo", null));
    expect(412, operator.send("POST", WEB + "/resize/approve", null, "If-Match", read));
    assertThat(cpus()).isEqualTo("1");

    expect(202, operator.send("POST", WEB + "/resize/approve", null));
    assertThat(cpus()).isEqualTo("4");
  }

  @Test
  void aRolloutIsApprovedByAnotherVerifiedSubject() {
    String path = "/namespaces/ml/rollouts";
    expect(200, admin.send("PUT", "", "{settings: {approveAbove: cpu=2}}"));
    expect(201, ml.place("ml", pod("web", 1)));
    expect(201, admin.send("POST", path + "?onBehalfOf=ana", rollout("more", 3)));

    expect(403, ml.send("POST", path + "/more/approve", null));
    expectProblem(
        409, "OwnRequest", admin.send("POST", path + "/more/approve?onBehalfOf=bo", null));
    assertThat(cpus()).isEqualTo("1");

    expect(200, operator.send("POST", path + "/more/approve", null));
    eventually(() -> assertThat(cpus()).isEqualTo("3"));
  }

  private String cpus() {
    return ml.get(WEB).json().at("/spec/containers/0/resources/requests/cpu").asString();
  }
}
