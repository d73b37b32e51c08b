package dev.shareledger.manifests.document;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes a sender's text safe to repeat in a message: short, on one line, and storable. */
public final class Excerpt {
  private static final int MAX_VALUE_LENGTH = 80;
  private static final int MAX_NAME_LENGTH = 253;
  private static final int MAX_SENTENCE_LENGTH = 400;

  private Excerpt() {}

  public static String quoted(String text) {
    return '"' + value(text) + '"';
  }

  public static String value(String text) {
    return of(text, MAX_VALUE_LENGTH);
  }

  /** Leaves every valid object name whole. */
  public static String name(String text) {
    return of(text, MAX_NAME_LENGTH);
  }

  /** For a library's message, which may quote any amount of input. */
  public static String sentence(@Nullable String text) {
    return text == null ? "no reason given" : of(text, MAX_SENTENCE_LENGTH);
  }

  private static String of(String text, int maxLength) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < text.length() && out.length() < maxLength) {
      int point = text.codePointAt(at);
      if (isInvisible(point)) {
        out.append(String.format(Locale.ROOT, "\\u%04x", point));
      } else {
        out.appendCodePoint(point);
      }
      at += Character.charCount(point);
    }
    return at < text.length() ? out + "..." : out.toString();
  }

  // Text pasted from a web page brings these along, and a message that hid them would baffle.
  private static boolean isInvisible(int codePoint) {
    return Character.isISOControl(codePoint)
        || isSurrogate(codePoint)
        || Character.getType(codePoint) == Character.FORMAT
        || (Character.isSpaceChar(codePoint) && codePoint != ' ');
  }

  static boolean isSurrogate(int codePoint) {
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
  }
}
