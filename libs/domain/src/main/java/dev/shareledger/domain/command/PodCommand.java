package dev.shareledger.domain.command;

import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Sizes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something asked of a pod or a rollout. An actor is the caller's verified name. */
public sealed interface PodCommand extends Command {
  /** Places a pod and its claims now, or queues it. */
  record PlacePod(PodDraft pod, boolean queue, Precondition precondition) implements PodCommand {}

  /**
   * Stops a pod.
   *
   * @param graceSeconds null for the pod's own; 0 forces it
   */
  record DeletePod(
      String namespace, String name, Precondition precondition, @Nullable Long graceSeconds)
      implements PodCommand {}

  /**
   * A node's report.
   *
   * @param permitted the nodes that its sender may report for; null for all
   */
  record ReportPod(
      String namespace,
      String name,
      @Nullable String uid,
      PodReport report,
      @Nullable Set<String> permitted)
      implements PodCommand {}

  /**
   * Resizes a pod in place.
   *
   * @param change each of its resources replaces the old one whole
   */
  record ResizePod(
      String namespace, String name, Precondition precondition, Sizes change, String actor)
      implements PodCommand {}

  /** Something done about a pod's last resize. */
  record SettleResize(
      String namespace,
      String name,
      Precondition precondition,
      SettleResize.Verb verb,
      String actor)
      implements PodCommand {
    /** Only a rollback is not for an operator alone. */
    public enum Verb {
      ROLL_BACK,
      APPROVE,
      REJECT,
      CLEAR
    }
  }

  /** One about nominations. */
  sealed interface OfNomination extends PodCommand {}

  /**
   * An outside component's hint. Only a repeat of the pod's last decision needs no {@code
   * If-Match}.
   */
  record Nominate(
      String namespace,
      String name,
      Precondition precondition,
      String node,
      String decisionId,
      long ttlSeconds,
      Nomination.Outside by)
      implements OfNomination {}

  /**
   * Takes an outside nomination back.
   *
   * @param decisionId null for whichever stands
   */
  record WithdrawNomination(
      String namespace,
      String name,
      Precondition precondition,
      @Nullable String decisionId,
      String actor)
      implements OfNomination {}

  /** Creates a rollout, unless the same one exists. */
  record StartRollout(String namespace, String name, RolloutSpec spec, String actor)
      implements PodCommand {}

  /** Steers a rollout. */
  record SteerRollout(
      String namespace,
      String name,
      Precondition precondition,
      SteerRollout.Verb verb,
      String actor)
      implements PodCommand {
    /** {@code ABORT} rolls back and {@code STOP} does not. Only approving is for an operator. */
    public enum Verb {
      APPROVE,
      PAUSE,
      RESUME,
      ABORT,
      STOP,
      DELETE
    }
  }

  /**
   * The ledger's own: accepts the deferred resizes that fit, and then places the waiting pods that
   * do.
   *
   * @param nodes the only ones where room can have appeared; null for any
   * @param fresh the keys of pods whose lines have not been tried anywhere yet
   */
  record ServePods(@Nullable Set<String> nodes, Set<String> fresh) implements PodCommand {}

  /** The ledger's own: meets some of the pods' deadlines that have come. */
  record MeetPodDeadlines() implements PodCommand {}

  /** The ledger's own: holds these pods' proposals against the maintenance window as it is now. */
  record ReviewProposals(List<String> keys) implements PodCommand {}

  /** The ledger's own: holds these pods' nominations against their nodes and the settings. */
  record ReviewNominations(List<String> keys) implements OfNomination {}

  /** The ledger's own: looks these pods' volumes up again. */
  record ReviewMounts(List<String> keys) implements PodCommand {}

  /** The ledger's own: takes a rollout as far as it can go now. */
  record AdvanceRollout(String key) implements PodCommand {}
}
