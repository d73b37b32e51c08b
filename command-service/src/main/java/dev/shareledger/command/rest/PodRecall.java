package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.cluster.PodReadings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodChanged.Step;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Words the answer to one command on a pod or a rollout again, from the first event that it has
 * about either.
 */
final class PodRecall {
  private static final Set<Step> SETTLINGS = Set.of(Step.RESIZE_PROPOSED, Step.RESIZE_CLEARED);

  private final Event first;
  private final PodAnswers answers;
  private final @Nullable Pod podBefore;
  private final @Nullable Rollout rolloutBefore;
  private final Outcome.@Nullable PodResized prospect;

  private PodRecall(RecordedEvent recorded, String namespace, ClusterState before) {
    first = recorded.event();
    answers = new PodAnswers(false, new Scope(Set.of(namespace)));
    podBefore =
        first instanceof PodChanged changed ? before.pods().find(changed.pod().key()) : null;
    rolloutBefore =
        first instanceof RolloutChanged changed
            ? before.rollouts().find(Pod.key(namespace, changed.name()))
            : null;
    prospect =
        first instanceof PodChanged changed && isResize(changed)
            ? prospectOf(changed.pod(), before, recorded.envelope().stamp().time())
            : null;
  }

  /** Null if the event is about neither. */
  static @Nullable PodRecall begunBy(RecordedEvent recorded, ClusterState before) {
    Event event = recorded.event();
    boolean ours =
        event instanceof PodChanged
            || event instanceof PodRefused
            || event instanceof RolloutStarted
            || event instanceof RolloutChanged;
    return ours && !isPrelude(event)
        ? new PodRecall(recorded, requireNonNull(event.tenant()), before)
        : null;
  }

  /** A nomination ends by an event of its own, before the one that the command was about. */
  private static boolean isPrelude(Event event) {
    return event instanceof PodChanged changed
        && changed.step() == Step.NOMINATION_ENDED
        && requireNonNull(requireNonNull(changed.pod().nomination()).end()).cause()
            != Nomination.Cause.WITHDRAWN;
  }

  /** What an apply has answered for a pod; null if no apply records such an event. */
  static Outcome.@Nullable Result ofApplied(PodChanged event) {
    return switch (event.step()) {
      case QUEUED -> event.refusal() == null ? Outcome.Result.CREATED : null;
      case PLACED -> requireNonNull(event.pod().berth()).adopted() ? Outcome.Result.ADOPTED : null;
      case RELABELLED -> Outcome.Result.CONFIGURED;
      default -> null;
    };
  }

  /** A node's report takes some of the same steps, but never raises the generation. */
  private boolean isResize(PodChanged event) {
    Pod pod = event.pod();
    return podBefore != null
        && pod.deletion() == null
        && (SETTLINGS.contains(event.step())
            || pod.generation() > podBefore.generation()
            || (event.step() == Step.RESIZE_FAILED
                && podBefore.sizing().proposal() != null
                && pod.sizing().blocked() == podBefore.sizing().blocked()));
  }

  /**
   * No event says whether a proposal would fit, or what it would restart, so that is asked again.
   */
  private static Outcome.@Nullable PodResized prospectOf(
      Pod after, ClusterState before, Instant now) {
    Sizing.Proposal proposal = after.sizing().proposal();
    Sizes target = proposal == null ? after.desired() : proposal.sizes();
    Context context =
        new Context(
            now,
            () -> "",
            (expression, driver, device) -> new SelectorEngine.Verdict(false, null, 1));
    Outcome outcome =
        Decider.decide(
                before,
                new PodCommand.ResizePod(
                    after.namespace(), after.name(), Precondition.NONE, target, ""),
                context)
            .outcome();
    return outcome instanceof Outcome.PodResized resized ? resized : null;
  }

  /** Null if the event did not follow from the state, which its applying reports. */
  @Nullable Answer answer(long position, ClusterState after) {
    if (first instanceof PodChanged changed) {
      return ofPod(changed, position, after);
    } else if (first instanceof PodRefused refused) {
      return answers.ofPlacing(Recall.withHolders(refused.refusal(), after), position);
    } else if (first instanceof RolloutStarted started) {
      return answers.ofRollout(new Outcome.RolloutStands(started.rollout(), true), position);
    }
    Rollout rollout =
        rolloutBefore == null
            ? null
            : requireNonNullElse(after.rollouts().find(rolloutBefore.key()), rolloutBefore);
    return rollout == null
        ? null
        : answers.ofRollout(new Outcome.RolloutStands(rollout, false), position);
  }

  private Answer ofPod(PodChanged event, long position, ClusterState after) {
    Refusal refusal = event.refusal();
    // A pod that is queued may go on to preempt.
    Pod pod =
        refusal == null
            ? event.pod()
            : requireNonNullElse(after.pods().find(event.pod().key()), event.pod());
    PodView view =
        refusal == null
            ? PodReadings.viewOf(after, pod)
            : new PodView(pod, List.of(), false, Recall.withHolders(refusal, after));
    if (event.step() == Step.NOMINATED || event.step() == Step.NOMINATION_ENDED) {
      return answers.ofNomination(
          event.step() == Step.NOMINATED
              ? new Outcome.PodStands(view, false, true)
              : new Outcome.NominationGone(pod.namespace(), pod.name(), true),
          position);
    } else if (podBefore == null) {
      return answers.ofPlacing(new Outcome.PodStands(view, true, true), position);
    } else if (isResize(event)) {
      return answers.ofResize(resized(view), position);
    }
    Outcome outcome =
        event.step() == Step.DELETED
            ? new Outcome.PodGone(pod.namespace(), pod.name(), pod)
            : new Outcome.PodStands(view, false, true);
    // Only a deletion raises the generation here.
    return pod.generation() > podBefore.generation()
        ? answers.ofDeletion(outcome, position)
        : answers.ofReport(outcome, position);
  }

  private Outcome resized(PodView view) {
    Sizing sizing = view.pod().sizing();
    boolean fits =
        sizing.proposal() == null ? sizing.pending() == null : prospect != null && prospect.fits();
    List<String> restarts =
        prospect != null
            ? prospect.restarts()
            : sizing.progress() == null ? List.of() : sizing.progress().restarts();
    return new Outcome.PodResized(view, fits, restarts, true);
  }
}
