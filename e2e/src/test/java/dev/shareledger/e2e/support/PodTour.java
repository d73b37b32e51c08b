package dev.shareledger.e2e.support;

import static dev.shareledger.e2e.support.Workloads.machine;
import static dev.shareledger.e2e.support.Workloads.pod;
import static dev.shareledger.e2e.support.Workloads.rollout;
import static dev.shareledger.e2e.support.Workloads.running;
import static dev.shareledger.e2e.support.Workloads.sized;

import dev.shareledger.e2e.support.ShareScript.Step;
import java.util.function.Function;

/**
 * Every command on pods and rollouts, with each kind of answer that records an event. It starts
 * from a cluster that has the class, and node-a with one shared GPU of 80Gi. One caller sends it
 * all, so its approvals are refused.
 */
public final class PodTour {
  private static final String PODS = "/namespaces/ml/pods";
  private static final String ROLLOUTS = "/namespaces/ml/rollouts";

  private final Function<Step, Reply> sender;

  private PodTour(Function<Step, Reply> sender) {
    this.sender = sender;
  }

  public static void play(Function<Step, Reply> sender) {
    PodTour tour = new PodTour(sender);
    tour.placing();
    tour.resizing();
    tour.rollingOut();
    tour.approving();
    tour.stopping();
  }

  private void placing() {
    String group =
        """
        ---
        apiVersion: scheduling.k8s.io/v1alpha2
        kind: PodGroup
        metadata: {name: team}
        spec: {schedulingPolicy: {basic: {}}, resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]}
        """;
    post(
        "apply",
        200,
        "/apply?namespace=ml",
        machine("node-a", 8)
            + Manifests.template("small", "10Gi")
            + group
            + pod("huge", 99)
            + pod("old", 1, "nodeName: node-a"));
    post(
        "placePod",
        201,
        PODS,
        pod("web", 2, "resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]"));
    post(
        "placePod",
        201,
        PODS,
        pod(
            "member",
            4,
            "schedulingGroup: {podGroupName: team}, resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]"));
    post("placePod", 409, PODS, pod("large", 50));
    post("placePod", 202, PODS + "?queue=true", pod("large", 50));
    delete("deletePod", 200, PODS + "/large");
    delete("deletePod", 200, PODS + "/huge");
    delete("deletePodGroup", 409, "/namespaces/ml/podgroups/team");
  }

  private void resizing() {
    resize("old", 2);
    post("rollBackResize", 202, PODS + "/old/resize/rollback", null);
    report("web", running(1, 2));
    resize("web", 9);
    resize("web", 4);
    post("placePod", 409, PODS, pod("late", 1));
    resize("web", 3);
    report("web", running(4, 3));
    resize("web", 2);
    report("web", running(5, 1));
    post("resizePod", 409, PODS + "/web/resize", sized(3));
    post("clearResize", 202, PODS + "/web/resize/clear", null);
    delete("deletePod", 200, PODS + "/member");
    delete("deletePodGroup", 200, "/namespaces/ml/podgroups/team");
    delete("deletePod", 200, PODS + "/old");
  }

  private void rollingOut() {
    post("startRollout", 201, ROLLOUTS, rollout("more", 3));
    post("pauseRollout", 200, ROLLOUTS + "/more/pause", null);
    post("resumeRollout", 200, ROLLOUTS + "/more/resume", null);
    post("startRollout", 409, ROLLOUTS, rollout("other", 4));
    delete("deleteRollout", 409, ROLLOUTS + "/more");
    post("abortRollout", 200, ROLLOUTS + "/more/abort?rollback=false", null);
    delete("deleteRollout", 200, ROLLOUTS + "/more");
  }

  private void approving() {
    send("createCluster", 200, "PUT", "", "{settings: {approveAbove: cpu=4}}");
    resize("web", 5);
    post("approveResize", 409, PODS + "/web/resize/approve", null);
    post("rejectResize", 202, PODS + "/web/resize/reject", null);
    resize("web", 20);
    post("rollBackResize", 202, PODS + "/web/resize/rollback", null);
    post("startRollout", 201, ROLLOUTS, rollout("most", 6));
    post("approveRollout", 409, ROLLOUTS + "/most/approve", null);
    post("abortRollout", 200, ROLLOUTS + "/most/abort", null);
  }

  private void stopping() {
    delete("deletePod", 200, PODS + "/web");
    report("web", "{phase: Succeeded}");
    post("placePod", 201, PODS, pod("job", 1));
    report("job", "{phase: Failed}");
    delete("deletePod", 200, PODS + "/job?gracePeriodSeconds=0");
  }

  private void resize(String pod, int cpus) {
    post("resizePod", 202, PODS + "/" + pod + "/resize", sized(cpus));
  }

  private void report(String pod, String body) {
    post("reportPod", 200, PODS + "/" + pod + "/status", body);
  }

  private void post(String operation, int status, String path, String body) {
    send(operation, status, "POST", path, body);
  }

  private void delete(String operation, int status, String path) {
    send(operation, status, "DELETE", path, null);
  }

  private void send(String operation, int status, String method, String path, String body) {
    Cluster.expect(status, sender.apply(new Step(operation, status, method, path, body)));
  }
}
