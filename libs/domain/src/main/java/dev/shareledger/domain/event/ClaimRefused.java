package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.refusal.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A valid claim was given nothing, and was not kept.
 *
 * @param node the node that it was pinned to, if any
 */
public record ClaimRefused(ClaimDraft claim, @Nullable String node, Refusal refusal)
    implements Event {
  @Override
  public String tenant() {
    return claim.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(claim.namespace(), claim.name());
  }
}
