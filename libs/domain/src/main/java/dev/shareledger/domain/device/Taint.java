package dev.shareledger.domain.device;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A mark that keeps requests off a device unless they tolerate it.
 *
 * @param value null if it is empty
 * @param timeAdded as its author gave it or, for {@code NoExecute}, when it was first applied
 */
public record Taint(
    String key, @Nullable String value, String effect, @Nullable Instant timeAdded) {
  public static final String NO_SCHEDULE = "NoSchedule";
  public static final String NO_EXECUTE = "NoExecute";

  /** Any other effect, even an unknown one, only informs. */
  public boolean repels() {
    return effect.equals(NO_SCHEDULE) || effect.equals(NO_EXECUTE);
  }

  public boolean evicts() {
    return effect.equals(NO_EXECUTE);
  }

  /** As kubectl prints it. */
  public String label() {
    return key + (value == null ? "" : "=" + value) + ":" + effect;
  }
}
