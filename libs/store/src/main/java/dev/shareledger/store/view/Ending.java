package dev.shareledger.store.view;

import dev.shareledger.domain.share.EndCause;
import dev.shareledger.ledger.format.Attribution;
import org.jspecify.annotations.Nullable;

/**
 * Why a share's allocation ended, or why the share was freed, and who did that.
 *
 * @param detail the ledger's words, where {@code reason} is the actor's
 */
public record Ending(
    EndCause cause,
    @Nullable String detail,
    String actor,
    @Nullable String onBehalfOf,
    @Nullable String reason,
    @Nullable String reference) {

  public static Ending of(EndCause cause, @Nullable String detail, Attribution who) {
    return new Ending(cause, detail, who.actor(), who.onBehalfOf(), who.reason(), who.reference());
  }
}
