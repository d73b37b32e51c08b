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

  /** For what the ledger does by itself. No token can have this subject. */
  public static final Attribution LEDGER = new Attribution("system:shareledger", null, null, null);

  // These limits keep an envelope within the room that EventData leaves for it.
  public Attribution {
    requireWithin(MAX_NAME_LENGTH, "actor", actor);
    requireWithin(MAX_NAME_LENGTH, "onBehalfOf", onBehalfOf);
    requireWithin(MAX_REASON_LENGTH, "reason", reason);
    requireWithin(MAX_NAME_LENGTH, "reference", reference);
  }

  /** Whether CloudEvents allows every character of a text in an attribute. */
  public static boolean isRecordable(String text) {
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (isForbidden(point)) {
        return false;
      }
      at += Character.charCount(point);
    }
    return true;
  }

  static boolean isForbidden(int point) {
    boolean nonCharacter = (point >= 0xFDD0 && point <= 0xFDEF) || (point & 0xFFFE) == 0xFFFE;
    boolean halfAPair = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    return Character.isISOControl(point) || nonCharacter || halfAPair;
  }

  private static void requireWithin(int limit, String name, @Nullable String text) {
    if (text != null && text.length() > limit) {
      throw new IllegalArgumentException(
          name + " has " + text.length() + " characters; the limit is " + limit);
    }
  }
}
