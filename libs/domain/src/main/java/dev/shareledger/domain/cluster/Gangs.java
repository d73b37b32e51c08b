package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Places the pods of a gang, all that it still needs or none. */
final class Gangs {
  private Gangs() {}

  /** How many more of its group must be on nodes, at once; 0 or less once each may go alone. */
  static long lacking(ClusterState state, Pod pod) {
    String name = pod.spec().groupName();
    PodGroup group =
        name == null
            ? null
            : state
                .inventory()
                .find(Kind.POD_GROUP, Pod.key(pod.namespace(), name), PodGroup.class);
    Integer least = group == null ? null : group.minCount();
    return least == null
        ? 0
        : least
            - state.pods().membersOf(pod.namespace(), requireNonNull(name)).stream()
                .filter(Pod::occupies)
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
