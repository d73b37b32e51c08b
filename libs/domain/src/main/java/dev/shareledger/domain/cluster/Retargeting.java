package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.Qos;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.SizeRules;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import dev.shareledger.domain.workload.Totals;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a pod to new sizes that have been allowed: at once, with its node, or once there is room.
 */
final class Retargeting {
  /** Resizes that raise no request first, then by priority, QoS and the time waited. */
  private static final Comparator<Pod> RETRY_ORDER =
      Comparator.comparing((Pod pod) -> !pod.use().awaited().isEmpty())
          .thenComparing(pod -> pod.spec().rank(), Comparator.reverseOrder())
          .thenComparing(pod -> Qos.of(pod.desired()))
          .thenComparing(pod -> requireNonNull(pod.sizing().pending()).since());

  private Retargeting() {}

  /**
   * Records the step that follows, and returns the pod after it.
   *
   * @param undoing whether the saved values are to stay, so that a rollback can be repeated
   */
  static Pod to(Script script, Pod pod, Sizes target, boolean undoing) {
    Pod wishing = wishing(pod, target, undoing);
    Sizing.Pending pending = obstacle(script, wishing);
    if (pending != null) {
      return script
          .pods()
          .record(
              pending.until() == null
                  ? PodChanged.Step.RESIZE_INFEASIBLE
                  : PodChanged.Step.RESIZE_DEFERRED,
              wishing.edit(next -> next.pending = pending));
    }
    return accept(script, wishing, pod.sizing().blocked());
  }

  static Pod wishing(Pod pod, Sizes target, boolean undoing) {
    return pod.edit(
        next -> {
          next.desired = target;
          next.generation++;
          next.saved = undoing || next.progress != null ? next.saved : next.allocated;
          next.proposal = null;
          next.pending = null;
          next.failure = null;
        });
  }

  /** Accepts the deferred resizes of a node that fit now. One that does not holds up no other. */
  static void retry(Script script, String node) {
    List<Pod> deferred =
        script.state().pods().pendingOn(node).stream()
            .filter(pod -> requireNonNull(pod.sizing().pending()).until() != null)
            .sorted(RETRY_ORDER)
            .toList();
    for (Pod pod : deferred) {
      if (obstacle(script, pod) == null) {
        accept(script, pod, false);
      }
    }
  }

  /**
   * Why what a pod desires cannot be granted now; null if it can. Only granted amounts count, as
   * for the kubelet, and what is kept for nominees.
   */
  static Sizing.@Nullable Pending obstacle(Script script, Pod pod) {
    String name = pod.node();
    if (name == null) {
      return null;
    }
    Node node = script.state().inventory().find(Kind.NODE, name, Node.class);
    Map<String, Quantity> held = pod.use().held();
    Map<String, Quantity> needed =
        pod.totalAt(script.pods().isHeard(pod) ? pod.grantedWith(pod.desired()) : pod.desired());
    String deferred = null;
    for (String resource : Resources.COMPUTE) {
      Quantity wanted = Sums.of(needed, resource);
      if (wanted.exceeds(Sums.of(held, resource))) {
        Quantity total = node == null ? Quantity.ZERO : NodeRooms.allocatable(node, resource);
        Quantity alone = Sums.of(pod.totalAt(pod.desired()), resource);
        if (alone.exceeds(total)) {
          return new Sizing.Pending(
              "It needs "
                  + alone
                  + " of "
                  + resource
                  + ", and node "
                  + name
                  + " has "
                  + total
                  + " in all.",
              pod.generation(),
              script.now(),
              null);
        }
        Quantity room = roomFor(script, pod, resource, total);
        deferred =
            deferred != null
                ? deferred
                : wanted.exceeds(room)
                    ? "It needs "
                        + wanted
                        + " of "
                        + resource
                        + ", and node "
                        + name
                        + " has room for "
                        + room
                        + "."
                    : closed(script, pod);
      }
    }
    return deferred == null
        ? null
        : new Sizing.Pending(deferred, pod.generation(), script.now(), deadline(script));
  }

  /** The most of a resource that a pod could hold on its node, which has so much in all. */
  static Quantity roomFor(Script script, Pod pod, String resource, Quantity total) {
    Quantity own = Sums.of(pod.use().held(), resource);
    String node = requireNonNull(pod.node());
    Quantity kept = Sums.of(script.pods().keptFrom(pod, node), resource);
    return total
        .minus(Sums.of(script.pods().useOf(node).held(), resource))
        .minus(kept)
        .plus(own)
        .max(own);
  }

  private static @Nullable String closed(Script script, Pod pod) {
    String closure = script.state().watches().closureOf(requireNonNull(pod.node()));
    Refusal frozen = FreezeDecider.refusal(script.state(), pod.namespace());
    return closure != null
        ? "Node " + pod.node() + " is " + closure + "."
        : frozen == null ? null : frozen.message();
  }

  private static Instant deadline(Script script) {
    return script.now().plusSeconds(ClusterSettings.resizeSeconds(script.state().settings()));
  }

  private static Pod accept(Script script, Pod pod, boolean afterMismatch) {
    Pod after = grant(script, pod, afterMismatch);
    String node = pod.node();
    List<Pod> behind = node == null ? List.of() : Displacement.behind(script, after, node);
    if (!behind.isEmpty()) {
      Map<String, Quantity> growth =
          Sums.minus(Sums.max(after.use().held(), pod.use().held()), pod.use().held());
      Displacement.after(
          script, after, behind, new Nomination.Room(growth, List.of(), List.of()), false);
    }
    return after;
  }

  private static Pod grant(Script script, Pod pod, boolean afterMismatch) {
    PodScript pods = script.pods();
    if (pod.berth() == null || !pods.isHeard(pod)) {
      return pods.record(
          PodChanged.Step.RESIZE_COMPLETED,
          pod.edit(
              next -> {
                next.allocated = next.desired;
                next.actual = next.desired;
                next.pending = null;
              }));
    }
    if (pod.desired().equals(pod.allocated()) && !afterMismatch) {
      return pods.record(PodChanged.Step.RESIZE_CLEARED, pod.edit(next -> next.pending = null));
    }
    return pods.record(PodChanged.Step.RESIZE_ACCEPTED, assigning(script, pod));
  }

  /** The pod once its node is granted what it desires. */
  static Pod assigning(Script script, Pod pod) {
    Sizing.Progress old = pod.sizing().progress();
    List<String> restarts = restartsOf(pod, pod.desired());
    // What the node has been told already cannot be held back from it.
    String heldBack =
        pod.desired().equals(pod.assigned()) ? null : heldBack(pod, pod.desired(), restarts);
    return pod.edit(
        next -> {
          // The node may be applying the target that this one replaces.
          next.superseded = Totals.most(pod.spec(), pod.assigned(), next.superseded);
          next.allocated = next.desired;
          next.pending = null;
          next.progress =
              new Sizing.Progress(
                  heldBack == null ? Sizing.Stage.APPLYING : Sizing.Stage.HELD_BACK,
                  pod.generation(),
                  restarts,
                  script.now(),
                  deadline(script),
                  heldBack,
                  heldBack == null ? null : pod.assigned());
          restarts.forEach(
              name ->
                  next.vitals.put(
                      name,
                      pod.vitalsOf(name)
                          .owing(old == null ? 1 : pod.vitalsOf(name).owedRestarts() + 1)));
          for (Container container : pod.spec().containers()) {
            if (container.role() == Container.Role.INIT) {
              // It runs once, and no node reports on it after that.
              next.actual =
                  next.actual.replacedBy(
                      new Sizes(Map.of(container.name(), next.desired.of(container.name())), null));
            }
          }
        });
  }

  /** From what the node has set, or from what it may be setting. */
  static List<String> restartsOf(Pod pod, Sizes target) {
    return pod.berth() == null
        ? List.of()
        : Stream.of(pod.actual(), pod.assigned())
            .flatMap(from -> SizeRules.restarts(pod.spec(), from, target).stream())
            .distinct()
            .toList();
  }

  /**
   * Why a memory limit cannot be lowered yet; null if none is below its working set. A restart
   * empties that.
   */
  static @Nullable String heldBack(Pod pod, Sizes target, List<String> restarts) {
    Quantity sum = Quantity.ZERO;
    for (Container container : pod.spec().containers()) {
      Quantity used =
          restarts.contains(container.name()) ? null : pod.vitalsOf(container.name()).workingSet();
      if (used != null) {
        sum = sum.plus(used);
        Quantity limit = target.of(container.name()).limits().get(Resources.MEMORY);
        if (isTooLow(limit, pod.actual().limitOf(container.name(), Resources.MEMORY), used)) {
          return "The working set of container "
              + container.name()
              + " is "
              + used
              + ", above the new limit of "
              + limit
              + ".";
        }
      }
    }
    Quantity limit =
        requireNonNullElse(target.pod(), Resources.NONE).limits().get(Resources.MEMORY);
    return isTooLow(
            limit,
            requireNonNullElse(pod.actual().pod(), Resources.NONE).limits().get(Resources.MEMORY),
            sum)
        ? "The working set of the pod is " + sum + ", above the new limit of " + limit + "."
        : null;
  }

  private static boolean isTooLow(@Nullable Quantity limit, @Nullable Quantity old, Quantity used) {
    return limit != null && (old == null || old.exceeds(limit)) && used.exceeds(limit);
  }
}
