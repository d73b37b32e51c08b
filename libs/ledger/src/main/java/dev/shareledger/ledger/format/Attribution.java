package dev.shareledger.ledger.format;

import org.jspecify.annotations.Nullable;

/**
 * Who caused an event. Only the actor is verified; the rest is the actor's word.
 *
 * @param reference a ticket or approval
 */
public record Attribution(
    String actor,
    @Nullable String onBehalfOf,
    @Nullable String reason,
    @Nullable String reference) {
  public static final int MAX_NAME_LENGTH = 256;
  public static final int MAX_REASON_LENGTH = 1024;
}
