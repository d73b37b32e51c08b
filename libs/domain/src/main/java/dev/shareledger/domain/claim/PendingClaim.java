package dev.shareledger.domain.claim;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A claim that is kept, and holds nothing yet.
 *
 * @param claim with its UID filled in
 * @param ticket null if it is not in the queue: it was applied, and waits to be asked for
 * @param version the position of the event that last changed it
 */
public record PendingClaim(
    ClaimDraft claim, @Nullable Ticket ticket, Instant createdAt, long version) {
  public String uid() {
    return requireNonNull(claim.uid());
  }

  /** Only for one that is in the queue. */
  public Ticket requireTicket() {
    return requireNonNull(ticket);
  }

  public @Nullable Earmark earmark() {
    return ticket == null ? null : ticket.earmark();
  }
}
