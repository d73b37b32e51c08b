package dev.shareledger.domain.device;

import java.util.Locale;

/**
 * A typed attribute value. Two match only if type and text are both equal.
 *
 * @param value canonical text: a decimal integer, {@code true} or {@code false}, or the string or
 *     version as given
 */
public record Attribute(Type type, String value) {
  /** Prints as the field that holds the value in a ResourceSlice. */
  public enum Type {
    INT,
    BOOL,
    STRING,
    VERSION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
