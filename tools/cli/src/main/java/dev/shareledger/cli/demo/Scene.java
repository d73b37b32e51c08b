package dev.shareledger.cli.demo;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.simulate.SimulatedNode;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has happened in the demo's cluster by the time that a visitor looks. */
final class Scene {
  static final String LOST = "rack3-b";
  private static final String FAULTY = "rack2-a";
  private static final String BUSY = "rack1-a";

  private final Stage stage;
  private final Terminal terminal;

  Scene(Stage stage, Terminal terminal) {
    this.stage = stage;
    this.terminal = terminal;
  }

  void play() {
    stage.send(
        Stage.OPERATOR,
        "PUT",
        stage.route(),
        "{settings: {approveAbove: cpu=12, volumeReportSeconds: 1, nodeChoice: spread}}",
        "Set up the demo");
    stage.send(
        Stage.OPERATOR, "POST", stage.route("apply"), Scenery.fleet(), "Register three racks");
    Scenery.NODES.stream().filter(node -> !node.equals(LOST)).forEach(stage::simulate);
    SimulatedNode doomed = stage.simulate(LOST, Duration.ofSeconds(2));
    tell("Four tenants share GPUs and NICs.", this::share);
    tell(
        "speech asks for more than any GPU has, and is refused.",
        () -> allocate("speech", "whisper-xl", 120, 0, null, "Try the largest model"));
    tell("vision resizes a share in place.", this::resize);
    tell("A serving pod of inference preempts a batch pod of research.", this::preempt);
    tell("A rollout resizes pods, and a larger resize waits for approval.", this::resizePods);
    tell("A volume limit shrinks below what is attached.", this::shrinkVolumeLimit);
    tell(
        "A GPU loses memory that it has already granted.",
        () ->
            stage.send(
                Stage.OPERATOR,
                "POST",
                stage.route("apply"),
                Scenery.gpus(FAULTY, 60),
                "A memory bank was retired"));
    tell(
        LOST + " falls silent and is lost, with its shares.",
        () -> {
          doomed.close();
          stage.await(
              stage.route("reclaiming"),
              state ->
                  state.get("lost").items().stream().anyMatch(node -> node.text().equals(LOST)));
        });
  }

  private void tell(String what, Runnable act) {
    act.run();
    terminal.note("  " + what);
  }

  private void allocate(
      String tenant, String claim, int gib, int gigabits, @Nullable String node, String reason) {
    stage.send(
        tenant,
        "POST",
        stage.route("namespaces", tenant, "claims").with("node", node),
        Scenery.claim(claim, gib, gigabits),
        reason);
  }

  private void share() {
    allocate("research", "pretrain", 80, 100, FAULTY, "Pretraining, week 12");
    allocate("vision", "segmenter", 20, 25, BUSY, "Serve the segmentation model");
    List<Integer> sizes = List.of(40, 20, 10, 30, 15, 25, 40);
    for (int job = 0; job < 5 * Scenery.NODES.size(); job++) {
      allocate(
          Scenery.TENANTS.get(job * 7 / 5 % Scenery.TENANTS.size()),
          "service-" + job,
          sizes.get(job % sizes.size()),
          job % 4 == 0 ? 50 : 0,
          Scenery.NODES.get(job % Scenery.NODES.size()),
          "A long-running service");
    }
    stage.await(
        stage.route("claims"),
        claims ->
            claims.get("items").items().stream()
                .allMatch(claim -> claim.get("status", "ledger", "ready").isTrue()));
  }

  private void resize() {
    stage.send(
        "vision",
        "POST",
        stage.route("namespaces", "vision", "claims", "segmenter", "resize"),
        "{requests: {gpu: {memory: 10Gi}}}",
        "The quantised model needs less");
  }

  private void place(String tenant, String pod, String node, int cpus, String spec, String reason) {
    stage.send(
        tenant,
        "POST",
        stage.route("namespaces", tenant, "pods").with("queue", true),
        Scenery.pod(pod, node, cpus, spec),
        reason);
    stage.await(
        stage.route("namespaces", tenant, "pods", pod),
        placed -> placed.text("status", "phase").equals("Running"));
  }

  private void preempt() {
    place(
        "vision",
        "segmenter",
        BUSY,
        4,
        "resourceClaims: [{name: gpu, resourceClaimName: segmenter}]",
        "Serve the segmentation model");
    place("research", "sweep", BUSY, 24, "", "A parameter sweep, on spare CPUs");
    place(
        "inference",
        "chat",
        BUSY,
        12,
        "priorityClassName: serving",
        "Scale out for the morning peak");
  }

  private void resizePods() {
    for (int pod = 1; pod <= 3; pod++) {
      place("speech", "transcriber-" + pod, "rack2-b", 2, "", "Transcribe calls");
    }
    stage.send(
        "speech",
        "POST",
        stage.route("namespaces", "speech", "rollouts"),
        "{name: more-cpu, selector: {app: transcriber}, containers: [{name: app, resources: {requests: {cpu: 3, memory: 8Gi}}}], settleSeconds: 60}",
        "Transcription is throttled");
    stage.send(
        "inference",
        "POST",
        stage.route("namespaces", "inference", "pods", "chat", "resize"),
        "{containers: [{name: app, resources: {requests: {cpu: 16, memory: 8Gi}}}]}",
        "Longer prompts need more CPU");
  }

  private void shrinkVolumeLimit() {
    for (int volume = 1; volume <= 3; volume++) {
      Route attachment =
          stage.route("nodes", "rack1-b", "attachments", Scenery.DISKS, "dataset-" + volume);
      stage.send(Stage.OPERATOR, "PUT", attachment, "", "Mount a dataset");
      stage.send(Stage.OPERATOR, "POST", attachment.then("status"), "{state: Attached}", "Mounted");
    }
    stage.send(
        Stage.OPERATOR,
        "PUT",
        stage.route("nodes", "rack1-b", "volume-limits", Scenery.DISKS),
        "{count: 2, sequence: 1, driverVersion: v1.0.0}",
        "A new NIC took two slots");
  }
}
