package dev.shareledger.domain.value;

import java.util.UUID;

/** Identifiers that follow from a text alone. */
public final class StableIds {
  private StableIds() {}

  /** A UUID of version 3. */
  public static String of(String text) {
    byte[] bytes = new byte[2 * text.length()];
    for (int i = 0; i < text.length(); i++) {
      bytes[2 * i] = (byte) (text.charAt(i) >> 8);
      bytes[2 * i + 1] = (byte) text.charAt(i);
    }
    return UUID.nameUUIDFromBytes(bytes).toString();
  }
}
