package dev.shareledger.ledger.format;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.share.EndCause;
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

  public static Ending of(AllocationEnded event, Attribution who) {
    return of(event.cause(), event.detail(), who);
  }

  public static Ending of(ShareReleased event, Attribution who) {
    return of(requireNonNullElse(event.cause(), EndCause.DELETED), null, who);
  }

  private static Ending of(EndCause cause, @Nullable String detail, Attribution who) {
    return new Ending(cause, detail, who.actor(), who.onBehalfOf(), who.reason(), who.reference());
  }
}
