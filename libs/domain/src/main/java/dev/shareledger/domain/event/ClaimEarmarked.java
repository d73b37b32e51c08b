package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Earmark;
import org.jspecify.annotations.Nullable;

/**
 * From now on this room, and no other, is kept for a waiting claim.
 *
 * @param earmark null if none is kept any more
 */
public record ClaimEarmarked(String namespace, String claim, String uid, @Nullable Earmark earmark)
    implements Event {
  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(namespace, claim);
  }
}
