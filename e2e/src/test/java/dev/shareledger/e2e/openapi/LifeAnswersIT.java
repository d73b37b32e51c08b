package dev.shareledger.e2e.openapi;

import static dev.shareledger.e2e.openapi.Contract.check;
import static dev.shareledger.e2e.openapi.Described.operation;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.HintTour;
import dev.shareledger.e2e.support.PodTour;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.ShareScript;
import dev.shareledger.e2e.support.TestLedger;
import org.junit.jupiter.api.Test;

/**
 * The commands of a share's or a pod's life keep the conventions, and all along the answers are
 * described.
 */
class LifeAnswersIT {
  private final Cluster cluster =
      Cluster.with(TestLedger.shared(), fleet(sharedGpu("gpu-0", "80Gi")));

  @Test
  void eachCommandCanBeRehearsedAndIsAppliedOnceUnderItsKey() {
    ShareScript.play(this::rehearseSendAndRepeat);
  }

  @Test
  void soCanEachCommandOnPodsAndRollouts() {
    PodTour.play(
        step -> {
          Reply reply = rehearseSendAndRepeat(step);
          check(operation("listAllPods"), 200, cluster.get("/pods"));
          check(operation("listAllRollouts"), 200, cluster.get("/rollouts"));
          return reply;
        });
  }

  @Test
  void soCanEachCommandOnNominationsAndVolumes() {
    HintTour.play(
        step -> {
          Reply reply = rehearseSendAndRepeat(step);
          check(operation("listAllPods"), 200, cluster.get("/pods"));
          check(operation("listAllVolumeLimits"), 200, cluster.get("/volume-limits"));
          check(
              operation("listCapacity"),
              200,
              cluster.query("/capacity?of=volumes&atLeast=" + reply.position()));
          return reply;
        });
    check(operation("reportNominations"), 200, cluster.query("/nominations"));
  }

  private Reply rehearseSendAndRepeat(ShareScript.Step step) {
    long before = cluster.position();
    String key = "after-" + before;
    String query = step.path().contains("?") ? "&dryRun=true" : "?dryRun=true";
    send(step, query, key);
    assertThat(cluster.position()).as("after rehearsing %s", step).isEqualTo(before);

    Reply first = send(step, "", key);
    assertThat(first.header("Idempotent-Replayed")).isNull();
    assertThat(first.position()).as("%s", first).isGreaterThan(before);

    // Waiting pods and rollouts move on after the command.
    long settled = cluster.get("/nodes").position();
    Reply again = send(step, "", key);
    assertThat(again.header("Idempotent-Replayed")).isEqualTo("true");
    assertThat(again.text()).isEqualTo(first.text());
    assertThat(cluster.position()).as("after repeating %s", step).isEqualTo(settled);

    check(operation("listAllClaims"), 200, cluster.get("/claims"));
    check(operation("listNodes"), 200, cluster.get("/nodes"));
    check(operation("getAssignments"), 200, cluster.get("/nodes/node-a/assignments?dryRun=true"));
    return first;
  }

  private Reply send(ShareScript.Step step, String query, String key) {
    return check(
        operation(step.operation()),
        step.status(),
        cluster.send(
            step.method(),
            step.path() + query,
            step.body(),
            HintTour.headers(step.method(), step.path(), key)));
  }
}
