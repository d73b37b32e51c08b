package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.pod.Roster;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Places the pods of a gang, all that it still needs or none. */
final class Gangs {
  private Gangs() {}

  /** How many more of its group must be on nodes, at once; 0 or less once each may go alone. */
  static long lacking(ClusterState state, Pod pod) {
    String name = pod.spec().groupName();
    Integer least = minCount(state, pod);
    return least == null
        ? 0
        : least
            - state.pods().membersOf(pod.namespace(), requireNonNull(name)).stream()
                .filter(Pod::occupies)
                .count();
  }

  private static @Nullable Integer minCount(ClusterState state, Pod pod) {
    String name = pod.spec().groupName();
    PodGroup group =
        name == null
            ? null
            : state
                .inventory()
                .find(Kind.POD_GROUP, Pod.key(pod.namespace(), name), PodGroup.class);
    return group == null ? null : group.minCount();
  }

  /** Whether it is of a gang whose pods differ in priority. */
  static boolean isMixed(ClusterState state, Pod pod) {
    return minCount(state, pod) != null
        && state.pods().membersOf(pod.namespace(), requireNonNull(pod.spec().groupName())).stream()
            .anyMatch(other -> other.spec().rank() != pod.spec().rank());
  }

  static boolean areFellows(Pod pod, Pod other) {
    String name = pod.spec().groupName();
    return name != null
        && name.equals(other.spec().groupName())
        && pod.namespace().equals(other.namespace());
  }

  /** How many of its gang's pods among these must stay, for a pod to be placed by itself. */
  static long neededOf(Script script, Pod pod, Roster.Below below) {
    String name = pod.spec().groupName();
    Integer least = minCount(script.state(), pod);
    if (name == null
        || least == null
        || below.seats().stream().noneMatch(seat -> areFellows(pod, seat.pod()))) {
      return 0;
    }
    Set<String> among =
        below.seats().stream().map(seat -> seat.pod().key()).collect(Collectors.toSet());
    return least
        - 1
        - script.state().pods().membersOf(pod.namespace(), name).stream()
            .map(member -> script.pods().find(member.key()))
            .filter(
                member ->
                    member != null
                        && member.occupies()
                        && member.deletion() == null
                        && !among.contains(member.key()))
            .count();
  }

  /** Why a pod cannot be placed by itself; null if it can. */
  static @Nullable Refusal incomplete(ClusterState state, Pod pod) {
    long lacking = lacking(state, pod);
    return lacking <= 1
        ? null
        : Refusal.of(
            Reason.NO_FIT,
            "Its gang "
                + pod.spec().groupName()
                + " needs "
                + lacking
                + " pods placed at once, and they must all be waiting and fit.");
  }

  /**
   * Tries its waiting pods in turn, on a script of their own. It does not go back on an earlier
   * one's node. Null if too few fit.
   */
  static @Nullable Script place(ClusterState state, Pod member, Context context) {
    long lacking = lacking(state, member);
    List<Pod> waiting =
        state
            .pods()
            .membersOf(member.namespace(), requireNonNull(member.spec().groupName()))
            .stream()
            .filter(pod -> pod.berth() == null)
            .sorted(PodQueue.ORDER)
            .toList();
    Script script = new Script(state, context);
    Set<PodQueue.Shape> misfits = new HashSet<>();
    try (PodPlacer placer = new PodPlacer(script, context)) {
      for (int i = 0; lacking > 0 && lacking <= waiting.size() - i; i++) {
        Pod pod = waiting.get(i);
        if (!misfits.contains(PodQueue.Shape.of(pod))
            && placer.serve(pod, null, false) == PodPlacer.Served.PLACED) {
          lacking--;
        } else {
          misfits.add(PodQueue.Shape.of(pod));
        }
      }
    }
    return lacking > 0 ? null : script;
  }
}
