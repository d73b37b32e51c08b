package dev.shareledger.domain.rollout;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One pod of a rollout.
 *
 * @param before its sizes when its turn came
 * @param generation the pod's, once it was given its target
 * @param mishaps its OOM kills and unexpected restarts when its turn came
 * @param until when its resize, or its undoing, times out
 */
public record RolloutPod(
    String pod,
    String uid,
    State state,
    @Nullable Sizes before,
    @Sparse long generation,
    @Sparse long mishaps,
    @Nullable Instant until,
    @Nullable String message) {
  /** Where it stands. */
  public enum State {
    WAITING,
    RESIZING,
    RESIZED,
    /** It is gone, or has the sizes already. */
    SKIPPED,
    /** It has halted the rollout, and is yet to be restored. */
    FAILED,
    RESTORING,
    RESTORED,
    /** It could not be given its old sizes back. */
    STUCK;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public static RolloutPod waiting(String pod, String uid) {
    return new RolloutPod(pod, uid, State.WAITING, null, 0, 0, null, null);
  }

  public RolloutPod settled(State other, @Nullable String why) {
    return new RolloutPod(
        pod, uid, other, before, generation, mishaps, null, why == null ? message : why);
  }
}
