package dev.shareledger.manifests.pod;

import static dev.shareledger.manifests.Written.NOON;
import static dev.shareledger.manifests.Written.by;
import static dev.shareledger.manifests.Written.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.Assignments;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.pod.Vitals;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.manifests.driver.AssignmentWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PodWriterTest {
  private static final Berth BERTH =
      new Berth(
          "node-a",
          NOON,
          5,
          false,
          List.of(
              new Berth.Use(
                  "gpu",
                  "web-gpu",
                  "c-1",
                  Berth.Tenure.GENERATED,
                  null,
                  Map.of("cpu", Quantity.ONE)),
              new Berth.Use(null, "web-extended", "c-2", Berth.Tenure.GENERATED, null, Map.of())),
          Map.of("cpu", Quantity.ONE),
          List.of(new Berth.Extended("app", "example.com/fpga", "r-0")),
          List.of(),
          0);

  private static Pod pod(String body, Consumer<Pod.Editor> change) {
    PodDraft draft = Samples.applied(body).pod();
    return new Pod(
            "ml",
            draft.name(),
            "u-1",
            draft.labels(),
            draft.spec(),
            draft.sizes(),
            NOON,
            5,
            7,
            1,
            0,
            Phase.PENDING,
            null,
            Sizing.NONE,
            Map.of(),
            null,
            null)
        .edit(change);
  }

  private static Sizes cpu(String request) {
    return new Sizes(Map.of("app", Samples.cpu(request)), null);
  }

  /** It runs at 1 CPU, has been granted 2, and waits for 3. */
  private static Pod resizing(Sizing.Stage stage) {
    return pod(
        Samples.pod(""),
        next -> {
          next.berth =
              new Berth("node-a", NOON, 5, false, List.of(), Map.of(), List.of(), List.of(), 0);
          next.phase = Phase.RUNNING;
          next.generation = 3;
          next.actual = cpu("1");
          next.allocated = cpu("2");
          next.desired = cpu("3");
          next.pending = new Sizing.Pending("no room", 3, NOON, NOON);
          next.progress =
              new Sizing.Progress(
                  stage,
                  2,
                  List.of("app"),
                  NOON,
                  NOON,
                  null,
                  stage == Sizing.Stage.HELD_BACK ? cpu("1") : null);
          next.vitals.put("app", new Vitals(true, 1, 0, 0, 0, null, null));
        });
  }

  private static JsonNode written(PodView view) {
    return tree(by(out -> PodWriter.write(out, view, false, more -> {})));
  }

  private static JsonNode written(Pod pod) {
    return written(new PodView(pod, List.of(), false, null));
  }

  private static JsonNode assigned(Pod pod) {
    return tree(by(
            out -> {
              out.writeStartObject();
              AssignmentWriter.write(
                  out,
                  new Assignments(
                      "node-a",
                      null,
                      List.of(),
                      Map.of(),
                      List.of(),
                      List.of(new PodView(pod, List.of(), false, null)),
                      List.of()),
                  null);
              out.writeEndObject();
            }))
        .at("/pods/0");
  }

  private static Claim claim() {
    Share share =
        new Share(
            "s-1", "accel", "gpus", "d.io", "p", "gpu-0", null, false, Map.of(), Map.of(), 3, 2,
            false, List.of(), null);
    DeviceStatus status = new DeviceStatus(DeviceStatus.Health.UNHEALTHY, "hot", null, null, null);
    return new Claim(
        "ml",
        "web-gpu",
        "c-1",
        Map.of(),
        new ClaimSpec(
            List.of(new DeviceRequest("accel", "gpus", List.of(), 1, Map.of())), List.of()),
        "node-a",
        List.of(share),
        NOON,
        9,
        null,
        List.of(),
        false,
        Course.of(7).withShares(Map.of(), Map.of("s-1", status)));
  }

  @Test
  void whatIsWrittenReadsTheSame() {
    String windows = Samples.SAVED.replace("  priority: 5", "  priority: 5\n  os: {name: windows}");
    JsonNode written =
        written(
            pod(
                windows,
                next -> {
                  next.berth = BERTH;
                  next.phase = Phase.RUNNING;
                }));
    assertThat(Samples.applied(written.toString())).isEqualTo(Samples.applied(windows));
    assertThat(PodBodies.report(Bodies.bytes(written.get("status").toString())).containers())
        .containsOnlyKeys("setup", "proxy", "app");
  }

  @Test
  void aWaitingPodSaysWhy() {
    Outcome.Refused why = new Outcome.Refused(Refusal.ofNodes("No node has room.", Map.of(), null));
    JsonNode written =
        written(new PodView(pod(Samples.pod(""), next -> {}), List.of(), false, why));
    assertThat(written.get("spec").has("nodeName")).isFalse();
    assertThat(written.at("/status/conditions/0"))
        .isEqualTo(
            tree(
                """
    {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "No node has room.",
     "lastTransitionTime": "2026-03-01T12:00:00Z", "observedGeneration": 1}
    """));
  }

  @Test
  void aResizeShowsAllThreeSizesAndBothConditions() {
    PodView view = new PodView(resizing(Sizing.Stage.APPLYING), List.of(), false, null);
    JsonNode written =
        tree(
            by(
                out ->
                    PodWriter.write(
                        out, new Outcome.PodResized(view, false, List.of(), true), true)));
    assertThat(written.at("/spec/containers/0/resources/requests/cpu").asString()).isEqualTo("3");
    assertThat(written.at("/status/containerStatuses/0"))
        .isEqualTo(
            tree(
                """
    {"name": "app", "ready": true, "restartCount": 1,
     "allocatedResources": {"cpu": "2"}, "resources": {"requests": {"cpu": "1"}}}
    """));
    assertThat(written.at("/status/conditions").values())
        .extracting(
            each ->
                each.get("type").asString()
                    + " "
                    + each.get("status").asString()
                    + " "
                    + each.get("observedGeneration"))
        .containsExactly(
            "PodScheduled True 3",
            "Ready True 3",
            "PodResizePending True 3",
            "PodResizeInProgress True 2");
    assertThat(written.at("/status/conditions/2/reason").asString()).isEqualTo("Deferred");
    assertThat(written.at("/status/ledger/charged"))
        .isEqualTo(tree("{\"cpu\": \"3\", \"pods\": \"1\"}"));
    assertThat(written.at("/status/ledger/resize").toString())
        .contains("\"fits\":false,\"restarts\":[]");
    assertThat(written.get("metadata").has("resourceVersion")).isFalse();
  }

  @Test
  void onALostNodeThePhaseIsUnknown() {
    JsonNode status =
        written(new PodView(resizing(Sizing.Stage.APPLYING), List.of(), true, null)).get("status");
    assertThat(status.get("phase").asString()).isEqualTo("Unknown");
    assertThat(status.at("/conditions/1/reason").asString()).isEqualTo("NodeLost");
  }

  @Test
  void aContainerShowsItsDevicesHealthAndTheLimitThatBindsIt() {
    JsonNode status =
        written(
                new PodView(
                    pod(Samples.SAVED, next -> next.berth = BERTH), List.of(claim()), false, null))
            .get("status");
    assertThat(status.at("/containerStatuses/0/allocatedResourcesStatus"))
        .isEqualTo(
            tree(
                """
    [{"name": "claim:gpu/accel",
      "resources": [{"resourceID": "d.io/p/gpu-0", "health": "Unhealthy", "message": "hot"}]}]
    """));
    assertThat(status.get("nodeAllocatableResourceClaimStatuses"))
        .isEqualTo(
            tree(
                """
    [{"resourceClaimName": "web-gpu", "containers": ["app"], "resources": {"cpu": "1"}}]
    """));
    assertThat(status.at("/ledger/containers/2/effectiveLimits"))
        .isEqualTo(tree("{\"cpu\": \"2\", \"memory\": \"4Gi\"}"));
  }

  @Test
  void aNodeIsToldWhatIsGrantedButNotWhatIsHeldBack() {
    assertThat(assigned(resizing(Sizing.Stage.APPLYING)))
        .isEqualTo(
            tree(
                """
    {"name": "p", "namespace": "ml", "uid": "u-1", "generation": 2, "action": "Resize", "drain": true,
     "restart": ["app"], "containers": [{"name": "app", "resources": {"requests": {"cpu": "2"}}}]}
    """));
    JsonNode held = assigned(resizing(Sizing.Stage.HELD_BACK));
    assertThat(held.get("action").asString()).isEqualTo("Run");
    assertThat(held.at("/containers/0/resources/requests/cpu").asString()).isEqualTo("1");
  }

  @Test
  void aDeletedPodIsToStop() {
    Pod pod =
        resizing(Sizing.Stage.APPLYING)
            .edit(next -> next.deletion = new Pod.Deletion("Drained", null, NOON, 30, false, null));
    assertThat(assigned(pod).get("action").asString()).isEqualTo("Stop");
    assertThat(written(pod).at("/metadata/deletionTimestamp").asString())
        .isEqualTo("2026-03-01T12:00:30Z");
  }

  @Test
  void aClaimListsItsUsers() {
    List<Reservation> users =
        List.of(new Reservation(false, "web", "u-1"), new Reservation(true, "group", "u-2"));
    assertThat(
            tree(by(out -> ManifestWriter.write(out, claim(), null, users, false)))
                .at("/status/reservedFor"))
        .isEqualTo(
            tree(
                """
    [{"resource": "pods", "name": "web", "uid": "u-1"},
     {"apiGroup": "scheduling.k8s.io", "resource": "podgroups", "name": "group", "uid": "u-2"}]
    """));
  }

  @Test
  void aRolloutCountsItsPodsAndListsThemIfAsked() {
    Rollout rollout =
        new Rollout(
            "ml",
            "more",
            "r-1",
            new RolloutSpec(Map.of(), Map.of(), cpu("2"), 1, 10, 5, 300, 30),
            "alice",
            NOON,
            7,
            new Rollout.Standing(Rollout.State.RUNNING, 1, false, null, null),
            List.of(
                RolloutPod.waiting("a", "u-1").settled(RolloutPod.State.SKIPPED, "gone"),
                RolloutPod.waiting("b", "u-2")));
    JsonNode brief = tree(by(out -> RolloutWriter.write(out, rollout, false)));
    assertThat(brief.get("state").asString()).isEqualTo("Running");
    assertThat(brief.get("counts")).isEqualTo(tree("{\"Waiting\": 1, \"Skipped\": 1}"));
    assertThat(brief.has("pods")).isFalse();
    assertThat(tree(by(out -> RolloutWriter.write(out, rollout, true))).get("pods"))
        .isEqualTo(
            tree(
                """
    [{"name": "a", "uid": "u-1", "batch": 0, "state": "Skipped", "message": "gone"},
     {"name": "b", "uid": "u-2", "batch": 1, "state": "Waiting"}]
    """));
  }
}
