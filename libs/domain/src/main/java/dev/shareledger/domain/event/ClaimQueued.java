package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A claim did not fit, and waits. Its later tries are not recorded.
 *
 * @param claim with its UID filled in
 * @param node the node that it is pinned to, if any
 */
public record ClaimQueued(
    ClaimDraft claim,
    @Nullable String node,
    int priority,
    @Nullable Instant expiresAt,
    Refusal refusal)
    implements Event {
  /** The claim as it stands once this event is applied. */
  public PendingClaim toPending(Stamp stamp, Instant createdAt) {
    return new PendingClaim(
        claim,
        new Ticket(priority, stamp.position(), stamp.time(), expiresAt, node, 0, null),
        createdAt,
        stamp.position());
  }

  @Override
  public String tenant() {
    return claim.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(claim.namespace(), claim.name());
  }
}
