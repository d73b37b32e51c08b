package dev.shareledger.e2e.cli;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli.Outcome;
import dev.shareledger.e2e.support.Workloads;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verbs for pods, with a node that catches up only when a test says so. */
class PodVerbsIT {
  private static final String CATCH_UP = "simulate-node node-c --lease 1h --until-idle";

  private Cli cli;

  @BeforeEach
  void placeTwoPods(@TempDir Path home) {
    cli = new Cli(home);
    cli.out("apply -f examples/pods/node.yaml");
    assertThat(cli.rows("place -f examples/pods/web.yaml"))
        .containsExactly("pod/web-1 placed on node-c", "pod/web-2 placed on node-c");
  }

  private String row(String pod) {
    return cli.rows("get pod/" + pod + " -n shop --no-headers").get(0);
  }

  @Test
  void aPodThatDoesNotFitIsExplainedAndQueuedAndPlacedOnceAnotherHasStopped() {
    cli.out(CATCH_UP);
    assertThat(cli.reading(Workloads.pod("big", 6)).rows("explain -f - -n shop"))
        .containsExactly("Pod shop/big would be placed on node-c.");
    cli.reading(Workloads.pod("big", 7));
    Outcome explained = cli.run("explain -f - -n shop");
    assertThat(explained.exitCode()).isEqualTo(3);
    assertThat(explained.out())
        .contains("Pod shop/big does not fit (NoFit).", "The nearest is node-c");
    assertThat(cli.run("place -f - -n shop").exitCode()).isEqualTo(3);

    assertThat(cli.out("place -f - -n shop --queue")).startsWith("pod/big waiting");
    assertThat(cli.run("explain pod/big -n shop").out())
        .contains("is waiting.", "The nearest is node-c");
    assertThat(cli.out("describe pod big -n shop"))
        .contains("Why it waits:", "The nearest is node-c");
    assertThat(cli.rows("get pods -A --phase Pending -o name")).containsExactly("pod/big");
    assertThat(cli.out("delete pod web-1 -n shop --grace-period 5")).contains("terminating");
    assertThat(row("web-1")).startsWith("web-1 Terminating false node-c cpu=1");

    assertThat(cli.out(CATCH_UP)).contains("stopped pod shop/web-1");
    assertThat(cli.out("place -f - -n shop --wait --timeout 1m")).contains("placed on node-c");
    assertThat(cli.rows("delete pod/web-2 -n shop --grace-period 0"))
        .containsExactly("pod/web-2 deleted");
    assertThat(cli.rows("get pods -n shop --node node-c -o name")).containsExactly("pod/big");
  }

  @Test
  void wrongValuesBlockResizesUntilARollbackOrAClearing() {
    cli.out(CATCH_UP);
    cli.out("resize pod/web-1 -n shop --set app:requests.cpu=2");
    cli.out("resize pod/web-2 -n shop --set app:requests.cpu=2");
    cli.out(CATCH_UP + " --wrong-values");

    assertThat(cli.out("describe pod/web-1 -n shop"))
        .contains("not what it was given", "need a --rollback");
    assertThat(cli.run("resize pod/web-1 -n shop --set app:requests.cpu=3").err())
        .contains("ResizeBlocked");
    cli.out("resize pod/web-1 -n shop --rollback");
    assertThat(cli.out("resize pod/web-2 -n shop --clear")).startsWith("pod/web-2 cleared");
    assertThat(row("web-2")).endsWith(" -");
    cli.out(CATCH_UP);
    assertThat(row("web-1")).startsWith("web-1 Running true node-c cpu=1,").endsWith(" -");
  }

  @Test
  void aPodLevelLimitBelowTheWorkingSetWaitsForItToFall() {
    cli.reading(Workloads.pod("whole", 1, "resources: {limits: {memory: 2Gi}}"))
        .out("place -f - -n shop");
    cli.out(CATCH_UP + " --working-set 1500Mi");

    assertThat(cli.out("resize pod/whole -n shop --set requests.memory=1Gi,limits.memory=1Gi"))
        .contains("The working set of the pod is 1500Mi");
    cli.out(CATCH_UP + " --working-set 1500Mi");
    assertThat(row("whole")).endsWith(" InProgress");
    assertThat(cli.out(CATCH_UP + " --working-set 500Mi")).contains("resized pod shop/whole");
    assertThat(cli.rows("describe pod whole -n shop")).contains("app memory=1Gi 500Mi - 0 0 0");
  }

  @Test
  void whatThePolicyHoldsTakesAnotherOperator() {
    assertThat(cli.rows("configure approveRestarts=true"))
        .contains(
            "approveRestarts: true",
            "approveAbove: none (default)",
            "resizeSeconds: 600 (default)");
    for (String pod : List.of("pod/web-1", "pod/web-2")) {
      assertThat(cli.out("resize " + pod + " -n shop --set app:limits.memory=3Gi"))
          .contains("awaits approval", "it restarts app", "app: cpu=1,memory=1Gi/3Gi");
    }
    assertThat(cli.run("approve pod/web-1 -n shop").err()).contains("OwnRequest");
    assertThat(cli.out("rollout start -f examples/pods/rollout.yaml -n shop"))
        .contains("AwaitingApproval");

    cli.signIn("--role operator");
    assertThat(cli.run("approve pod/web-1 -n shop --if-match 1").exitCode()).isOne();
    assertThat(cli.out("approve pod/web-1 -n shop"))
        .startsWith("pod/web-1 resized")
        .contains("3Gi");
    assertThat(cli.out("approve pod/web-2 -n shop --reject"))
        .startsWith("pod/web-2 resize rejected")
        .doesNotContain("3Gi");
    assertThat(cli.out("approve rollout/more-memory -n shop --wait --timeout 1m"))
        .contains("Succeeded: 2 Resized");
  }

  @Test
  void aRolloutIsAbortedWithOrWithoutItsUndoingAndThenForgotten() {
    String start =
        " -n shop -l app=web --settle 1h --set app:requests.cpu=2,app:requests.memory=1Gi,app:limits.memory=1Gi";
    cli.out("rollout start undone" + start);
    eventually(() -> assertThat(row("web-1")).contains("cpu=2"));
    assertThat(cli.out("rollout abort undone -n shop --wait --timeout 1m")).contains("RolledBack");
    assertThat(row("web-1")).contains("cpu=1");

    cli.out("rollout start left" + start);
    eventually(() -> assertThat(row("web-1")).contains("cpu=2"));
    assertThat(cli.out("rollout abort left -n shop --no-rollback")).contains("Aborted");
    assertThat(cli.rows("describe rollout left -n shop"))
        .contains("Target: app: cpu=2,memory=1Gi/1Gi", "web-2 1 Waiting -");
    assertThat(cli.rows("delete rollout left -n shop")).containsExactly("rollout/left deleted");
    assertThat(cli.rows("get rollouts -A --no-headers"))
        .containsExactly("shop undone RolledBack 0 Waiting=1,Restored=1");
  }

  @Test
  void whatPodsReferToIsListedAndDeleted() {
    cli.reading(
            """
        {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 250m}}}
        ---
        {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
        ---
        {apiVersion: v1, kind: LimitRange, metadata: {name: small}, spec: {limits: [{type: Container, max: {cpu: 4}}]}}
        ---
        {apiVersion: scheduling.k8s.io/v1alpha2, kind: PodGroup, metadata: {name: pair}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}
        """)
        .out("apply -f - -n shop");

    assertThat(
            cli.rows(
                "get runtimeclass/kata pc/high limits/small podgroup/pair -n shop --no-headers"))
        .contains("kata kata cpu=250m", "high 100 false", "small Container", "pair 2 -");
    assertThat(cli.rows("describe priorityclass high")).contains("Value: 100");
    assertThat(cli.rows("delete -f - -n shop"))
        .hasSize(4)
        .allMatch(line -> line.endsWith(" deleted"));
  }
}
