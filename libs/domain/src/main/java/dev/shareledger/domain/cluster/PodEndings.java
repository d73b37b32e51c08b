package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.GroupHold;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.share.EndCause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stops pods, and lets go of the claims that they were the last to use. */
final class PodEndings {
  private PodEndings() {}

  /**
   * Asks a pod to stop. It goes at once only if that is forced, or nobody would confirm it.
   *
   * @param graceSeconds 0 forces it
   */
  static Pod stop(
      Script script, Pod stale, String cause, @Nullable String detail, long graceSeconds) {
    return stop(script, stale, cause, detail, graceSeconds, null);
  }

  private static Pod stop(
      Script script,
      Pod stale,
      String cause,
      @Nullable String detail,
      long graceSeconds,
      Pod.@Nullable Preemptor by) {
    PodScript pods = script.pods();
    Pod pod = pods.find(stale.key());
    if (pod == null) {
      return stale;
    }
    Pod.Deletion old = pod.deletion();
    boolean waits = pod.occupies() && pods.isHeard(pod) && graceSeconds > 0;
    if (waits && old != null && old.graceSeconds() <= graceSeconds) {
      return pod;
    }
    Pod.Deletion deletion =
        new Pod.Deletion(
            old == null ? cause : old.cause(),
            old == null ? detail : old.detail(),
            old == null ? script.now() : old.at(),
            graceSeconds,
            pod.occupies() && graceSeconds == 0,
            old == null ? by : old.by());
    Pod stopping =
        pod.edit(
            next -> {
              next.deletion = deletion;
              next.generation++;
              next.dropWishes();
            });
    return waits
        ? pods.record(PodChanged.Step.TERMINATING, stopping)
        : leave(script, PodChanged.Step.DELETED, stopping, pod.occupies());
  }

  /** For what ends a pod without its owner. A pod's own grace of 0 does not force that. */
  static void evict(Script script, Pod pod, String cause, String detail) {
    stop(script, pod, cause, detail, Math.max(1, pod.spec().graceSeconds()));
  }

  static void preempt(Script script, Pod pod, String detail, Pod.Preemptor by) {
    stop(script, pod, "Preempted", detail, Math.max(1, pod.spec().graceSeconds()), by);
  }

  /** Records a pod's last step on its node. Its shares still wait for their driver. */
  static Pod leave(Script script, PodChanged.Step step, Pod pod, boolean hadClaims) {
    PodScript pods = script.pods();
    Pod after =
        pods.record(
            step,
            pod.edit(
                next -> {
                  next.dropWishes();
                  next.progress = null;
                }));
    for (Berth.Use use : hadClaims ? requireNonNull(pod.berth()).claims() : List.<Berth.Use>of()) {
      Claim claim = pods.claim(pod.namespace(), use.claim());
      if (use.tenure() != Berth.Tenure.POSTED
          && claim != null
          && claim.uid().equals(use.uid())
          && pods.useOf(claim) == null) {
        Endings.end(script, claim, EndCause.UNRESERVED, null);
        keepIfApplied(script, claim, use);
      }
    }
    return after;
  }

  /** A claim's allocation has ended under its users. */
  static void claimEnded(Script script, Claim claim, Berth.Use use, EndCause cause) {
    keepIfApplied(script, claim, use);
    script
        .pods()
        .usersOf(claim)
        .forEach(
            pod ->
                evict(
                    script,
                    pod,
                    "DeviceLost",
                    "Its claim " + claim.name() + " has ended: " + cause + "."));
  }

  private static void keepIfApplied(Script script, Claim claim, Berth.Use use) {
    if (use.tenure() == Berth.Tenure.APPLIED) {
      script.record(
          new ClaimApplied(
              new ClaimDraft(
                  claim.namespace(), claim.name(), claim.uid(), claim.labels(), claim.spec())));
    }
  }

  /** Ends the claims that only a group holds, or says why the group cannot go yet. */
  static @Nullable Refusal dissolve(Script script, PodGroup group) {
    Pods pods = script.state().pods();
    Pod member = pods.membersOf(group.namespace(), group.name()).stream().findFirst().orElse(null);
    if (member != null) {
      return Refusal.of(
          Reason.IN_USE,
          "PodGroup "
              + group.key()
              + " still has pods, such as "
              + member.name()
              + ". Delete them first.");
    }
    for (GroupHold hold : pods.holdsOf(group.namespace(), group.name())) {
      Claim claim = script.pods().claim(group.namespace(), hold.use().claim());
      if (claim != null
          && hold.use().tenure() != Berth.Tenure.POSTED
          && script.pods().usersOf(claim).isEmpty()) {
        Endings.end(script, claim, EndCause.UNRESERVED, null);
      }
    }
    return null;
  }
}
