package dev.shareledger.domain.event;

import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.workload.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pod took a step, and is given whole as it stands afterwards. Its charges are on {@code
 * node:<node>:<resource>} for what is granted, and {@code awaited:<node>:<resource>} for the growth
 * that a deferred resize waits for.
 *
 * @param from the sizes that it desired before, if this step changes them
 * @param refusal why it waits, if it was tried when it was queued
 * @param charges only those that change
 */
public record PodChanged(
    Step step,
    Pod pod,
    @Nullable Sizes from,
    @Nullable Refusal refusal,
    List<Charge> charges,
    Charging.Basis basis)
    implements Event, Charging {
  /** It names the event's type. */
  public enum Step {
    QUEUED,
    PLACED,
    RELABELLED,
    /** In a mirror: its spec, or the claims that it is known to use, changed. */
    UPDATED,
    NOMINATED,
    /** Its nominated node has become one where room can be kept. */
    NOMINATION_KEPT,
    NOMINATION_ENDED,
    /** A claim of its volumes has been bound, or has become known. */
    VOLUMES_BOUND,
    REPORTED,
    TERMINATING,
    FINISHED,
    /** It is gone. */
    DELETED,
    RESIZE_PROPOSED,
    RESIZE_DEFERRED,
    RESIZE_INFEASIBLE,
    RESIZE_ACCEPTED,
    RESIZE_COMPLETED,
    RESIZE_FAILED,
    /** A failure was cleared, or what was pending was given up. */
    RESIZE_CLEARED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
  }

  public PodChanged {
    charges = List.copyOf(charges);
  }

  /** Takes the pod as it was, if it was there. */
  public static PodChanged of(
      Step step, @Nullable Pod before, Pod after, @Nullable Refusal refusal, Charging.Basis basis) {
    Sizes from =
        before == null || before.desired().equals(after.desired()) ? null : before.desired();
    List<Charge> charges =
        Charge.changes(
            before == null ? List.of() : chargesOf(before),
            step == Step.DELETED ? List.of() : chargesOf(after));
    return new PodChanged(step, after, from, refusal, charges, basis);
  }

  private static List<Charge> chargesOf(Pod pod) {
    List<Charge> charges = new ArrayList<>();
    NodeUse use = pod.use();
    String holder = "pod:" + pod.namespace() + ":" + pod.name();
    Sorted.copyOf(use.held())
        .forEach(
            (name, amount) ->
                charges.add(new Charge(holder, "node:" + pod.node() + ":" + name, amount)));
    Sorted.copyOf(use.awaited())
        .forEach(
            (name, amount) ->
                charges.add(new Charge(holder, "awaited:" + pod.node() + ":" + name, amount)));
    return charges;
  }

  @Override
  public String tenant() {
    return pod.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofPod(pod.namespace(), pod.name());
  }
}
