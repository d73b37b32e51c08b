package dev.shareledger.benchmark;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes whose CPUs and GPUs are all taken by pods of mixed priorities. Whoever preempts there is
 * undone again.
 */
final class PackedFleet {
  static final int PODS_PER_NODE = 30;
  private static final int GPUS = 8;
  private static final int PRIORITIES = 10;
  private static final int APPS = 200;

  private static final String COMMON =
      """
      {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {}}
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpus-1}, spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}}
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpus-2}, spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, count: 2}}]}}}}
      """;
  private static final String PRIORITY =
      "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: p%1$d}, value: %1$d}";
  private static final String BUDGET =
      "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: app-%1$d}, spec: {selector: {matchLabels: {app: app-%1$d}}, maxUnavailable: %2$d}}";
  private static final String NODE =
      """
      {apiVersion: v1, kind: Node, metadata: {name: %1$s}, status: {allocatable: {cpu: 48, memory: 192Gi}}}
      ---
      {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: %1$s}, spec: {driver: gpu.example.com, nodeName: %1$s,
        pool: {name: %1$s, generation: 1, resourceSliceCount: 1}, devices: [%2$s]}}
      """;
  private static final String POD =
      """
      {apiVersion: v1, kind: Pod, metadata: {name: shape}, spec: {priorityClassName: p%d, resourceClaims: [%s],
        containers: [{name: app, resources: {requests: {cpu: %d, memory: %dGi}}}]}}
      """;

  /** What a pod asks for. */
  record Size(int cpus, int gpus) {}

  private final Desk desk = new Desk();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Map<List<Object>, PodDraft> shapes = new HashMap<>();
  private int names;

  PackedFleet(int nodes) {
    desk.apply(COMMON);
    IntStream.rangeClosed(0, PRIORITIES).forEach(value -> desk.apply(PRIORITY.formatted(value)));
    // Of the apps, a quarter allow no disruption, a quarter allow two, and the others have no
    // budget.
    IntStream.range(0, APPS / 2).forEach(app -> desk.apply(BUDGET.formatted(app, app % 2 * 2)));
    String devices =
        IntStream.range(0, GPUS)
            .mapToObj(gpu -> "{name: gpu-" + gpu + "}")
            .collect(Collectors.joining(","));
    for (int i = 0; i < nodes; i++) {
      String node = FullFleet.nameOf(i);
      desk.apply(NODE.formatted(node, devices));
      for (int pod = 0; pod < PODS_PER_NODE; pod++) {
        // Six of 4 CPUs and 24 of one fill the node.
        place(
            draft(
                random.nextInt(PRIORITIES),
                new Size(pod % 5 == 0 ? 4 : 1, pod < GPUS ? 1 : 0),
                node));
      }
    }
  }

  private PodDraft draft(int priority, Size size, @Nullable String node) {
    String claim =
        size.gpus() == 0 ? "" : "{name: gpu, resourceClaimTemplateName: gpus-" + size.gpus() + "}";
    PodDraft shape =
        shapes.computeIfAbsent(
            List.of(priority, size),
            unused -> desk.pod(POD.formatted(priority, claim, size.cpus(), 2 * size.cpus())));
    return new PodDraft(
        Desk.TENANT,
        "pod-" + names++,
        null,
        Map.of("app", "app-" + random.nextInt(APPS)),
        shape.spec().on(node),
        shape.sizes());
  }

  private void place(PodDraft draft) {
    Outcome outcome = desk.run(new PodCommand.PlacePod(draft, false, Precondition.NONE));
    if (!(outcome instanceof Outcome.PodStands)) {
      throw new PodFleet.Fault(draft.name() + " should fit", outcome);
    }
  }

  /**
   * Queues a pod that outranks some or all of the others, and returns how long all that followed
   * took to decide.
   *
   * @param posted whether it is also told why it fits nowhere, which a pod that is applied is not
   */
  long preempt(Size size, boolean possible, boolean posted) {
    PodDraft draft = draft(random.nextInt(PRIORITIES / 2, PRIORITIES + 1), size, null);
    Outcome outcome =
        desk.run(
            posted
                ? new PodCommand.PlacePod(draft, true, Precondition.NONE)
                : new Command.ApplyObjects(
                    List.of(),
                    List.of(),
                    List.of(PodManifest.of(draft, "bench")),
                    Precondition.NONE));
    long nanos = desk.decidingNanos();
    List<Pod> nominees = desk.podsThatTook(PodChanged.Step.NOMINATED);
    List<Pod> victims = desk.podsThatTook(PodChanged.Step.DELETED);
    if (nominees.size() != (possible ? 1 : 0)) {
      throw new PodFleet.Fault(
          draft.name() + (possible ? " should preempt once" : " should only wait"), outcome);
    }
    nominees.forEach(nominee -> check(nominee, size, victims));
    desk.run(new PodCommand.DeletePod(Desk.TENANT, draft.name(), Precondition.NONE, null));
    victims.forEach(
        victim ->
            place(
                new PodDraft(
                    Desk.TENANT,
                    victim.name(),
                    null,
                    victim.labels(),
                    victim.spec(),
                    victim.desired())));
    return nanos;
  }

  /** No node reports, so the victims have gone at once. */
  private void check(Pod nominee, Size size, List<Pod> victims) {
    Pod placed = requireNonNull(desk.pods().find(nominee.key()));
    int cpus = victims.stream().mapToInt(PackedFleet::cpusOf).sum();
    int gpus = victims.stream().mapToInt(victim -> victim.spec().claims().size()).sum();
    boolean spare =
        victims.stream()
            .anyMatch(
                victim ->
                    cpus - cpusOf(victim) >= size.cpus()
                        && gpus - victim.spec().claims().size() >= size.gpus());
    if (!requireNonNull(nominee.nomination()).node().equals(placed.node())
        || cpus < size.cpus()
        || gpus < size.gpus()
        || spare
        || victims.stream().anyMatch(victim -> victim.spec().rank() >= nominee.spec().rank())) {
      throw new PodFleet.Fault(
          nominee.name() + " should take the place of just enough pods of lower priority",
          nominee.nomination() + " and node " + placed.node());
    }
  }

  private static int cpusOf(Pod pod) {
    return Sums.of(pod.totalAt(pod.desired()), Resources.CPU).value().intValue();
  }
}
