package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.ClaimDraft;

/**
 * A claim is kept without being allocated or queued, or such a claim's labels changed.
 *
 * @param claim with its UID filled in
 */
public record ClaimApplied(ClaimDraft claim) implements Event {
  @Override
  public String tenant() {
    return claim.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(claim.namespace(), claim.name());
  }
}
