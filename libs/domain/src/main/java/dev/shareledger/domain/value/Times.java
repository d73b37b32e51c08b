package dev.shareledger.domain.value;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Deadlines, where null means never. */
public final class Times {
  private Times() {}

  public static @Nullable Instant earlier(@Nullable Instant one, @Nullable Instant other) {
    return one == null || (other != null && other.isBefore(one)) ? other : one;
  }

  public static boolean hasCome(@Nullable Instant deadline, Instant now) {
    return deadline != null && !deadline.isAfter(now);
  }
}
