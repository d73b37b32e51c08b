package dev.shareledger.ledger.format;

import static dev.shareledger.domain.quantity.Quantity.parse;
import static dev.shareledger.ledger.format.Samples.id;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodChanged.Step;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.pod.Vitals;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NodeMiss;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The fourth run of the golden log: pods, their resizes and rollouts, and the kinds that they use.
 */
final class PodSamples {
  private static final int FIRST_POSITION = 71;
  private static final String NODE = "node-b";
  private static final Instant LATER = Instant.parse("2026-03-01T13:00:00Z");
  private static final Map<String, String> WEB = Map.of("app", "web");
  private static final Map<String, String> POOL = Map.of("pool", "general");
  private static final List<Toleration> TOLERATIONS =
      List.of(new Toleration("sandbox", true, null, "NoSchedule", null));
  private static final List<PodClaim> CLAIMS =
      List.of(new PodClaim("gpu", null, "one-gpu"), new PodClaim("nic", "uplink", null));
  private static final List<InventoryObject> OBJECTS =
      List.of(
          new Node(
              NODE,
              POOL,
              false,
              List.of(),
              Map.of(),
              Map.of("cpu", parse("8"), "memory", parse("32Gi"))),
          new RuntimeClass("kata", Map.of(), "kata-qemu", cpu("250m"), POOL, TOLERATIONS),
          new PriorityClass("low", Map.of(), -5, true, true),
          new LimitRange(
              "shop",
              "bounds",
              Map.of(),
              List.of(
                  new LimitRange.Item(
                      "Container", cpu("100m"), cpu("16"), cpu("1"), cpu("500m"), cpu("4")))),
          new PodGroup("shop", "front", Map.of(), CLAIMS.subList(0, 1), 1),
          new ResourceQuota(
              "shop",
              "low",
              Map.of(),
              cpu("20"),
              List.of(new QuotaScope("PriorityClass", NodeSelector.Operator.IN, List.of("low")))));
  private static final PodSpec SPEC =
      new PodSpec(
          List.of(
              new Container("proxy", Container.Role.SIDECAR, List.of(), List.of()),
              new Container(
                  "app",
                  Container.Role.APP,
                  List.of("memory"),
                  List.of(new Container.ClaimUse("gpu", "part")))),
          cpu("250m"),
          new Affinity(POOL, List.of(NodeSelector.ofNode(NODE)), TOLERATIONS),
          NODE,
          "kata",
          "low",
          -5,
          "Always",
          30,
          true,
          CLAIMS,
          "front",
          null,
          null,
          List.of());
  private static final Refusal NO_ROOM =
      Refusal.ofNodes(
          "Node node-b is 1250m of cpu short.",
          Map.of("capacity", 1L),
          new NodeMiss(
              NODE, "cpu", parse("4250m"), parse("3"), parse("1250m"), parse("1"), List.of(12L)));

  /** From position 71 on. */
  static final List<Event> EVENTS = List.copyOf(new PodSamples().events);

  private final List<Event> events = new ArrayList<>();
  private Pod pod;

  private PodSamples() {
    OBJECTS.forEach(
        object -> events.add(new ObjectApplied<>(id(21 + OBJECTS.indexOf(object)), object)));
    place();
    waitForResizes();
    rollOut();
    stop();
    OBJECTS.forEach(
        object -> events.add(new ObjectDeleted<>(id(21 + OBJECTS.indexOf(object)), object)));
  }

  private void place() {
    events.add(new PodRefused("shop", "web", PodRefused.Action.PLACE, sizes("1", "1Gi"), NO_ROOM));
    pod =
        new Pod(
            "shop",
            "web",
            id(301),
            Map.of(),
            SPEC,
            sizes("1", "1Gi"),
            next().time(),
            next().position(),
            next().position(),
            1,
            0,
            Phase.PENDING,
            null,
            Sizing.NONE,
            Map.of(),
            null,
            null);
    events.add(PodChanged.of(Step.QUEUED, null, pod, NO_ROOM, Charging.Basis.DECIDED));
    List<Berth.Use> uses =
        List.of(
            new Berth.Use("gpu", "front-gpu", id(302), Berth.Tenure.GENERATED, "front", Map.of()),
            new Berth.Use("nic", "uplink", id(303), Berth.Tenure.POSTED, null, cpu("1")));
    List<Berth.Extended> extended =
        List.of(new Berth.Extended("app", "example.com/gpu", "container-1-request-0"));
    step(
        Step.PLACED,
        edit ->
            edit.berth =
                new Berth(
                    NODE,
                    next().time(),
                    next().position(),
                    false,
                    uses,
                    cpu("1"),
                    extended,
                    List.of(),
                    0));
    step(Step.RELABELLED, edit -> edit.labels = WEB);
    step(
        Step.REPORTED,
        edit -> {
          edit.phase = Phase.RUNNING;
          edit.observedGeneration = 1;
          edit.vitals.put("app", new Vitals(true, 1, 0, 1, 1, parse("700Mi"), parse("12")));
        });
  }

  private void waitForResizes() {
    step(
        Step.RESIZE_PROPOSED,
        edit ->
            edit.proposal =
                new Sizing.Proposal(
                    sizes("1", "40Gi"),
                    "ana",
                    "It restarts app.",
                    next().position(),
                    next().time(),
                    LATER,
                    LATER));
    step(
        Step.RESIZE_INFEASIBLE,
        edit -> {
          edit.proposal = null;
          edit.desired = sizes("1", "40Gi");
          edit.pending =
              new Sizing.Pending(
                  "The node has 32Gi of memory.", ++edit.generation, next().time(), null);
        });
    step(
        Step.RESIZE_DEFERRED,
        edit -> {
          edit.desired = sizes("1", "20Gi");
          edit.pending =
              new Sizing.Pending(
                  "The node has 9Gi of memory left.", ++edit.generation, next().time(), LATER);
        });
    step(
        Step.RESIZE_FAILED,
        edit -> {
          edit.dropWishes();
          edit.failure =
              new Sizing.Failure(
                  Sizing.Fault.NO_ROOM,
                  edit.generation,
                  "No room appeared.",
                  next().time(),
                  Map.of("memory", parse("10Gi")),
                  List.of("node-c"));
        });
    step(Step.RESIZE_CLEARED, edit -> edit.failure = null);
  }

  private void rollOut() {
    Sizes before = pod.desired();
    Sizes target = sizes("2", "2Gi");
    RolloutSpec spec =
        new RolloutSpec(
            WEB, POOL, new Sizes(Map.of("app", target.of("app")), null), 0, 10, 5, 300, 30);
    Rollout.Standing running = new Rollout.Standing(Rollout.State.RUNNING, 1, true, null, null);
    events.add(
        new RolloutStarted(
            new Rollout(
                "shop",
                "grow",
                id(304),
                spec,
                "ana",
                next().time(),
                next().position(),
                running,
                List.of(RolloutPod.waiting("web", id(301))))));
    step(
        Step.RESIZE_ACCEPTED,
        edit -> {
          edit.saved = before;
          edit.superseded = before;
          edit.desired = target;
          edit.allocated = target;
          edit.progress =
              new Sizing.Progress(
                  Sizing.Stage.APPLYING,
                  ++edit.generation,
                  List.of("app"),
                  next().time(),
                  LATER,
                  null);
          edit.vitals.put("app", pod.vitalsOf("app").owing(1));
        });
    RolloutPod member =
        new RolloutPod("web", id(301), RolloutPod.State.RESIZING, before, 4, 2, LATER, null);
    events.add(new RolloutChanged("shop", "grow", id(304), running, List.of(member)));
    step(
        Step.RESIZE_COMPLETED,
        edit -> {
          edit.actual = target;
          edit.superseded = null;
          edit.progress = null;
          edit.observedGeneration = edit.generation;
          edit.vitals.put("app", new Vitals(true, 2, 0, 1, 1, parse("900Mi"), parse("12")));
        });
    events.add(
        new RolloutChanged(
            "shop",
            "grow",
            id(304),
            running.entering(Rollout.State.ABORTED, "It was aborted."),
            List.of(member.settled(RolloutPod.State.RESIZED, "It is ready."))));
    events.add(new RolloutChanged("shop", "grow", id(304), null, List.of()));
  }

  private void stop() {
    step(
        Step.TERMINATING,
        edit ->
            edit.deletion =
                new Pod.Deletion(
                    "Drained", "Node node-b is being drained.", next().time(), 30, false, null));
    step(Step.FINISHED, edit -> edit.phase = Phase.SUCCEEDED);
    step(
        Step.DELETED,
        edit -> edit.deletion = new Pod.Deletion("Deleted", null, next().time(), 0, true, null));
  }

  private void step(Step step, Consumer<Pod.Editor> change) {
    Pod before = pod;
    pod = before.edit(change.andThen(edit -> edit.version = next().position()));
    events.add(PodChanged.of(step, before, pod, null, Charging.Basis.DECIDED));
  }

  private Stamp next() {
    return Samples.stamp(FIRST_POSITION + events.size());
  }

  /** Only the pod limits the proxy. */
  private static Sizes sizes(String cpu, String memory) {
    Map<String, Quantity> amounts = Map.of("cpu", parse(cpu), "memory", parse(memory));
    return new Sizes(
        Map.of("app", new Resources(amounts, amounts), "proxy", Resources.NONE),
        new Resources(cpu("4"), cpu("6")));
  }

  private static Map<String, Quantity> cpu(String amount) {
    return Map.of("cpu", parse(amount));
  }
}
