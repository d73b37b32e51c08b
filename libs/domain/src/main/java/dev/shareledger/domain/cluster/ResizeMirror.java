package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the steps of a resize from a pod's spec and conditions. What a kubelet reports is rounded,
 * so a difference from the spec alone is never taken for one.
 */
final class ResizeMirror {
  record Move(PodChanged.Step step, Pod pod) {}

  private ResizeMirror() {}

  /** The sizes from which a pod that is first seen in mid-resize has set out. */
  static Sizes before(Sizes desired, Observation.ResizeStatus status) {
    return status.verdict() == null ? desired : desired.overlaid(status.actual());
  }

  /** Null if it stands as it did. */
  static @Nullable Move next(
      Intake intake, Pod pod, Sizes desired, Observation.ResizeStatus status) {
    boolean retargeted = !desired.equals(pod.desired());
    PodChanged.Step was = stageOf(pod);
    PodChanged.Step stage =
        stageOf(pod, desired, status, retargeted || was == PodChanged.Step.RESIZE_PROPOSED);
    if (stage == was && !retargeted) {
      return null;
    }
    long generation =
        Math.max(
            status.generation(),
            pod.generation() + (retargeted || stage == PodChanged.Step.RESIZE_PROPOSED ? 1 : 0));
    Instant since = requireNonNullElse(status.since(), intake.now());
    Instant until = since.plusSeconds(ClusterSettings.stuckSeconds(intake.state().settings()));
    Pod after =
        pod.edit(
            next -> {
              next.saved = was == PodChanged.Step.RESIZE_COMPLETED ? pod.allocated() : next.saved;
              next.desired = desired;
              next.generation = generation;
              next.observedGeneration =
                  stage == PodChanged.Step.RESIZE_PROPOSED ? generation - 1 : generation;
              next.pending = null;
              next.progress = null;
              if (stage == PodChanged.Step.RESIZE_COMPLETED) {
                next.allocated = desired;
                next.actual = desired;
              } else if (stage == PodChanged.Step.RESIZE_ACCEPTED) {
                next.allocated = desired;
                next.progress =
                    new Sizing.Progress(
                        Sizing.Stage.APPLYING,
                        generation,
                        List.of(),
                        since,
                        until,
                        status.message());
              } else {
                next.allocated = next.allocated.overlaid(status.allocated());
                String usual =
                    stage == PodChanged.Step.RESIZE_PROPOSED
                        ? "Its node has not answered yet."
                        : "Its node gave no reason.";
                next.pending =
                    new Sizing.Pending(
                        requireNonNullElse(status.message(), usual),
                        generation,
                        since,
                        stage == PodChanged.Step.RESIZE_INFEASIBLE ? null : until);
              }
            });
    boolean givenUp =
        stage == PodChanged.Step.RESIZE_COMPLETED
            && pod.sizing().pending() != null
            && desired.equals(pod.allocated());
    return new Move(givenUp ? PodChanged.Step.RESIZE_CLEARED : stage, after);
  }

  private static PodChanged.Step stageOf(Pod pod) {
    Sizing.Pending pending = pod.sizing().pending();
    if (pending == null) {
      return pod.sizing().progress() == null
          ? PodChanged.Step.RESIZE_COMPLETED
          : PodChanged.Step.RESIZE_ACCEPTED;
    } else if (pending.until() == null) {
      return PodChanged.Step.RESIZE_INFEASIBLE;
    }
    return pod.observedGeneration() < pending.generation()
        ? PodChanged.Step.RESIZE_PROPOSED
        : PodChanged.Step.RESIZE_DEFERRED;
  }

  private static PodChanged.Step stageOf(
      Pod pod, Sizes desired, Observation.ResizeStatus status, boolean asked) {
    Observation.ResizeStatus.Verdict verdict = status.verdict();
    if (verdict != null && pod.berth() != null) {
      return switch (verdict) {
        case DEFERRED -> PodChanged.Step.RESIZE_DEFERRED;
        case INFEASIBLE -> PodChanged.Step.RESIZE_INFEASIBLE;
        case IN_PROGRESS -> PodChanged.Step.RESIZE_ACCEPTED;
      };
    }
    Sizes old = pod.allocated();
    boolean runsAsBefore =
        !status.actual().containers().isEmpty()
            && !old.equals(desired)
            && old.overlaid(status.actual()).equals(old);
    return asked && runsAsBefore && !status.seen() && pod.berth() != null
        ? PodChanged.Step.RESIZE_PROPOSED
        : PodChanged.Step.RESIZE_COMPLETED;
  }
}
