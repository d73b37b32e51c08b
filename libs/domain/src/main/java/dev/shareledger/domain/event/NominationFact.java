package dev.shareledger.domain.event;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What one event adds to the figures on nominations, which metrics and reports both count.
 *
 * @param algorithm the nominator's version, or one of the constants
 * @param cause why a nomination ended
 * @param obstacle why its node did not take the pod
 * @param time how long a pod waited, or a victim took to exit
 * @param filter how long the search for a pod's node took
 */
public record NominationFact(
    Kind kind,
    int priority,
    String algorithm,
    Nomination.@Nullable Cause cause,
    @Nullable String obstacle,
    @Nullable Duration time,
    @Nullable Duration filter) {
  // No nominator's version can have brackets.
  public static final String NONE = "(none)";
  public static final String PREEMPTION = "(preemption)";
  public static final String UNSTATED = "(unstated)";

  /** What happened. */
  public enum Kind {
    NOMINATED,
    ENDED,
    REFUSED,
    BOUND,
    VICTIM_EXITED
  }

  /** Null if it adds nothing. */
  public static @Nullable NominationFact of(Event event, Instant now) {
    if (event instanceof NominationRefused refused) {
      return new NominationFact(
          Kind.REFUSED,
          refused.priority(),
          requireNonNullElse(refused.algorithmVersion(), UNSTATED),
          null,
          refused.refusal().reason().toString(),
          null,
          null);
    }
    return event instanceof PodChanged changed ? of(changed, now) : null;
  }

  private static @Nullable NominationFact of(PodChanged event, Instant now) {
    Pod pod = event.pod();
    int priority = pod.spec().rank();
    Nomination nomination = pod.nomination();
    Pod.Deletion deletion = pod.deletion();
    if (event.step() == PodChanged.Step.NOMINATED) {
      return new NominationFact(
          Kind.NOMINATED, priority, algorithmOf(nomination), null, null, null, null);
    } else if (event.step() == PodChanged.Step.NOMINATION_ENDED
        && nomination != null
        && nomination.end() != null) {
      return new NominationFact(
          Kind.ENDED,
          priority,
          algorithmOf(nomination),
          nomination.end().cause(),
          nomination.end().obstacle(),
          null,
          null);
    } else if (event.step() == PodChanged.Step.PLACED
        && pod.berth() != null
        && !pod.berth().adopted()) {
      return new NominationFact(
          Kind.BOUND,
          priority,
          algorithmOf(nomination),
          null,
          null,
          Duration.between(pod.createdAt(), now),
          Duration.of(pod.berth().filterMicros(), ChronoUnit.MICROS));
    } else if (event.step() == PodChanged.Step.DELETED
        && deletion != null
        && deletion.by() != null) {
      return new NominationFact(
          Kind.VICTIM_EXITED,
          deletion.by().priority(),
          PREEMPTION,
          null,
          null,
          Duration.between(deletion.at(), now),
          null);
    }
    return null;
  }

  private static String algorithmOf(@Nullable Nomination nomination) {
    if (nomination == null) {
      return NONE;
    }
    return nomination.outside() == null
        ? PREEMPTION
        : requireNonNullElse(nomination.outside().algorithmVersion(), UNSTATED);
  }

  /** Whether two writers wanted different things for one pod. */
  public boolean isConflict() {
    return kind == Kind.ENDED
        ? Nomination.End.RIVAL.equals(obstacle)
        : kind == Kind.REFUSED
            && (Reason.DAMPED.toString().equals(obstacle)
                || Reason.PREEMPTING.toString().equals(obstacle));
  }
}
