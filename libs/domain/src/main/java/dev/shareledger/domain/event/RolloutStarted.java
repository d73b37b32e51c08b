package dev.shareledger.domain.event;

import dev.shareledger.domain.rollout.Rollout;

/** A rollout was created, with the pods that it will resize. */
public record RolloutStarted(Rollout rollout) implements Event {
  @Override
  public String tenant() {
    return rollout.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofRollout(rollout.namespace(), rollout.name());
  }
}
