package dev.shareledger.domain.event;

import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rollout has moved on. The resizes themselves are its pods' events, in the same command.
 *
 * @param standing null if it has been deleted
 * @param members only those that have changed
 */
public record RolloutChanged(
    String namespace,
    String name,
    String uid,
    Rollout.@Nullable Standing standing,
    @Sparse List<RolloutPod> members)
    implements Event {
  public RolloutChanged {
    members = List.copyOf(members);
  }

  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofRollout(namespace, name);
  }
}
