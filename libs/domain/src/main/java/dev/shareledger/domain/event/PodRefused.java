package dev.shareledger.domain.event;

import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.Titled;
import dev.shareledger.domain.workload.Sizes;
import org.jspecify.annotations.Nullable;

/**
 * A command on a pod, or on a rollout, was valid and changed nothing.
 *
 * @param name of the pod, or of the rollout
 * @param sizes those that were asked for, if any
 */
public record PodRefused(
    String namespace, String name, Action action, @Nullable Sizes sizes, Refusal refusal)
    implements Event {
  /** What was asked. */
  public enum Action {
    PLACE,
    RESIZE,
    APPROVE,
    ROLLOUT;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return action == Action.ROLLOUT
        ? Subjects.ofRollout(namespace, name)
        : Subjects.ofPod(namespace, name);
  }
}
