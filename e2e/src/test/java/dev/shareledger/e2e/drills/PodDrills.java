package dev.shareledger.e2e.drills;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.cli.simulate.PodConduct;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Cli.Outcome;
import dev.shareledger.e2e.support.Workloads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The drills of {@link DrillsIT} in which pods are resized, on a node of 4 CPUs. */
final class PodDrills {
  static final Map<String, Consumer<Stage>> ALL =
      Map.of(
          "a resize finds no room, and the old values stand",
              stage -> new PodDrills(stage).noRoom(),
          "a memory change restarts a container",
              stage -> new PodDrills(stage).aContainerRestarts(),
          "two targets race, and the newer wins", stage -> new PodDrills(stage).twoTargetsRace(),
          "a canary fails, and the rollout is undone", stage -> new PodDrills(stage).aCanaryFails(),
          "a rollout goes on after a restart", stage -> new PodDrills(stage).aRolloutGoesOn());

  private static final String POD =
      """
      apiVersion: v1
      kind: Pod
      metadata: {name: %s, labels: {app: web}}
      spec:
        containers:
        - name: app
          resources: {requests: {cpu: 1, memory: 1Gi}}
          resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
      """;
  private static final String WAIT = " --wait --timeout 1m";
  private static final String ROLLOUT =
      "rollout start more -n ml -l app=web --batch-size 1 --settle 0 --set app:requests.cpu=1,app:requests.memory=2Gi";

  private final Stage stage;
  private final Cli cli;

  private PodDrills(Stage stage) {
    this.stage = stage;
    this.cli = stage.cli;
    expect(200, stage.cluster.apply(Workloads.machine("node-a", 4)));
  }

  private void noRoom() {
    run("web", "other");
    Outcome infeasible = cli.run("resize pod/web -n ml --set app:requests.cpu=5");
    assertThat(infeasible.exitCode()).isEqualTo(3);
    assertThat(infeasible.err()).contains("the old values stand", "has 4 in all");
    assertThat(cli.out("resize pod/web -n ml --set app:requests.cpu=4"))
        .contains("waits for room", "has room for 3");
    stage.restartService();

    assertThat(cli.rows("get pod web -n ml --no-headers"))
        .singleElement()
        .asString()
        .endsWith(" Deferred");
    assertThat(sizes("web", "cpu")).containsExactly("4", "1", "1");
    cli.out("configure resizeSeconds=1");
    Outcome failed = cli.run("resize pod/web -n ml --set app:requests.cpu=3500m" + WAIT);
    assertThat(failed.exitCode()).isEqualTo(3);
    assertThat(failed.err()).contains("was not resized", "The largest requests that fit: cpu=3");
    stage.restartService();

    assertThat(sizes("web", "cpu")).containsExactly("1", "1", "1");
    assertThat(text("web", "/status/ledger/charged/cpu")).isEqualTo("1");
    assertThat(text("web", "/status/ledger/resize/failure/reason")).isEqualTo("NoRoom");
  }

  private void aContainerRestarts() {
    run("web");
    assertThat(cli.out("resize pod/web -n ml --set app:requests.cpu=2" + WAIT))
        .doesNotContain("Restarts");
    assertThat(vital("web", "restartCount")).isEqualTo("0");
    stage.driver().behave(DrillsIT.STUCK);
    assertThat(cli.rows("resize pod/web -n ml --set app:requests.memory=2Gi"))
        .contains("pod/web resizing", "Restarts: app");
    stage.restartService();

    assertThat(sizes("web", "memory")).containsExactly("2Gi", "2Gi", "1Gi");
    assertThat(
            expect(200, stage.cluster.get("/nodes/node-a/assignments"))
                .json()
                .at("/pods/0/drain")
                .asBoolean())
        .isTrue();
    stage.driver().behave(Conduct.of(new PodConduct(null, false, false, true)));
    eventually(
        () -> assertThat(text("web", "/status/ledger/resize/stage")).isEqualTo("AwaitingReady"));
    assertThat(sizes("web", "memory")).containsOnly("2Gi");
    stage.driver().behave(Conduct.FAULTLESS);
    stage.restartService();

    awaitResized("web");
    assertThat(text("web", "/status/containerStatuses/0/ready")).isEqualTo("true");
    assertThat(vital("web", "restartCount")).isEqualTo("1");
    assertThat(vital("web", "unexpectedRestarts")).isEqualTo("0");
  }

  private void twoTargetsRace() {
    run("web");
    stage.driver().behave(DrillsIT.STUCK);
    CompletableFuture<Outcome> older =
        cli.inTheBackground("resize pod/web -n ml --set app:requests.cpu=4" + WAIT);
    eventually(() -> assertThat(text("web", "/metadata/generation")).isEqualTo("2"));
    cli.out("resize pod/web -n ml --set app:requests.cpu=2");
    assertThat(older.join().exitCode()).isEqualTo(3);
    assertThat(older.join().err()).contains("a newer resize has replaced this one");
    stage.restartService();

    assertThat(text("web", "/status/ledger/charged/cpu"))
        .as("as the node may be applying it")
        .isEqualTo("4");
    expect(
        200, stage.cluster.send("POST", "/namespaces/ml/pods/web/status", Workloads.running(2, 4)));
    stage.restartService();

    assertThat(sizes("web", "cpu"))
        .as("after the report of the older target")
        .containsExactly("2", "2", "4");
    stage.driver().behave(Conduct.FAULTLESS);
    awaitResized("web");
    assertThat(sizes("web", "cpu")).containsOnly("2");
    assertThat(text("web", "/status/observedGeneration")).isEqualTo("3");
    assertThat(text("web", "/status/ledger/charged/cpu")).isEqualTo("2");
  }

  private void aCanaryFails() {
    run("web-1", "web-2");
    stage.driver().behave(DrillsIT.STUCK);
    cli.out(ROLLOUT);
    awaitRollout("Running: 1 Waiting, 1 Resizing");
    stage.restartService();

    stage.driver().behave(Conduct.of(new PodConduct(null, false, true, false)));
    Outcome undone = cli.run("rollout status more -n ml" + WAIT);
    assertThat(undone.exitCode()).isEqualTo(3);
    assertThat(undone.out())
        .contains("RolledBack: 1 Waiting, 1 Restored", "Pod web-1 halted it", "OOM kill");
    stage.restartService();

    awaitRollout("RolledBack");
    assertThat(sizes("web-1", "memory")).containsOnly("1Gi");
    assertThat(vital("web-1", "oomKills")).isEqualTo("1");
    assertThat(text("web-2", "/metadata/generation"))
        .as("of the pod that was spared")
        .isEqualTo("1");
  }

  private void aRolloutGoesOn() {
    run("web-1", "web-2", "web-3");
    stage.driver().behave(DrillsIT.STUCK);
    cli.out(ROLLOUT);
    awaitRollout("Running: 2 Waiting, 1 Resizing");
    cli.out("rollout pause more -n ml");
    stage.restartService();

    stage.driver().behave(Conduct.FAULTLESS);
    awaitRollout("Paused: 2 Waiting, 1 Resized");
    stage.driver().behave(DrillsIT.STUCK);
    cli.out("rollout resume more -n ml");
    awaitRollout("Running: 1 Waiting, 1 Resizing, 1 Resized");
    stage.restartService();

    stage.driver().behave(Conduct.FAULTLESS);
    assertThat(cli.out("rollout status more -n ml" + WAIT)).contains("Succeeded: 3 Resized");
    for (String pod : List.of("web-1", "web-2", "web-3")) {
      assertThat(sizes(pod, "memory")).containsOnly("2Gi");
      assertThat(vital(pod, "restartCount")).isEqualTo("1");
    }
  }

  private void run(String... names) {
    cli.reading(Stream.of(names).map(POD::formatted).collect(Collectors.joining("---\n")))
        .out("place -f - -n ml --wait-ready --timeout 1m");
  }

  private String text(String pod, String pointer) {
    return expect(200, stage.cluster.get("/namespaces/ml/pods/" + pod))
        .json()
        .at(pointer)
        .asString("");
  }

  private String vital(String pod, String name) {
    return text(pod, "/status/ledger/containers/0/" + name);
  }

  /** The request as desired, allocated and actual. */
  private List<String> sizes(String pod, String resource) {
    return Stream.of(
            "/spec/containers/0/resources/requests/",
            "/status/containerStatuses/0/allocatedResources/",
            "/status/containerStatuses/0/resources/requests/")
        .map(pointer -> text(pod, pointer + resource))
        .toList();
  }

  private void awaitResized(String pod) {
    eventually(() -> assertThat(text(pod, "/status/ledger/resize/stage")).isEmpty());
    assertThat(text(pod, "/status/ledger/resize/failure/reason")).isEmpty();
  }

  private void awaitRollout(String standing) {
    eventually(
        () ->
            assertThat(cli.out("rollout status more -n ml"))
                .startsWith("rollout/more " + standing));
  }
}
