package dev.shareledger.domain.mirror;

import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A time in which the ledger was not kept current. What came and went within it may be missing, and
 * other changes are recorded late.
 *
 * @param to null while it lasts
 * @param detail the mirror's word
 */
public record FeedGap(Instant from, @Nullable Instant to, Cause cause, @Nullable String detail) {
  /** What began it. */
  public enum Cause {
    /** The ledger stopped hearing from the mirror. */
    SILENT,
    /** Another feed took over from one that had not ended. */
    RESTARTED,
    STOPPED,
    /** Nothing watches after a snapshot. */
    SNAPSHOT,
    DISCONNECTED,
    WATCH_EXPIRED,
    /** The ledger did not take what the mirror saw soon enough. */
    BACKLOG;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public static FeedGap since(Instant from, Cause cause) {
    return new FeedGap(from, null, cause, null);
  }

  public FeedGap until(Instant end) {
    return new FeedGap(from, end, cause, detail);
  }
}
