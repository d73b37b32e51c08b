package dev.shareledger.domain.event;

import dev.shareledger.domain.mirror.ClaimUsers;
import org.jspecify.annotations.Nullable;

/**
 * Kubernetes holds an allocated claim for others than before, or has begun to delete it.
 *
 * @param grant the position at which it was allocated
 */
public record ClaimReserved(ClaimUsers users, String uid, @Nullable String node, long grant)
    implements MirrorEvent {
  @Override
  public String tenant() {
    return users.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(users.namespace(), users.claim());
  }
}
