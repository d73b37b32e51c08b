package dev.shareledger.projection.feed;

import dev.shareledger.store.log.DamagedLogException;
import org.jspecify.annotations.Nullable;

/** An event that cannot be taken. Whatever met it must stop there. */
public final class StuckException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long position;

  /** The fault goes on from "event 7". */
  public StuckException(long position, String fault, @Nullable Throwable cause) {
    super("event " + position + " " + fault, cause);
    this.position = position;
  }

  StuckException(DamagedLogException damage) {
    super(damage.getMessage(), damage);
    this.position = damage.position();
  }

  public long position() {
    return position;
  }
}
