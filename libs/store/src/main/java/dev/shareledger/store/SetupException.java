package dev.shareledger.store;

import org.jspecify.annotations.Nullable;

/** A service cannot start as it is set up. The message tells an operator what to change. */
public final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message + ": " + cause.getMessage(), cause);
  }

  /** The value of a setting that has no default. */
  public static String require(@Nullable String value, String variable, String meaning) {
    if (value == null || value.isBlank()) {
      throw new SetupException("Set " + variable + " to " + meaning + ".");
    }
    return value;
  }
}
