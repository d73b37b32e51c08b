package dev.shareledger.audit.query;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Paces one request's looks at the database. Its time runs from when it is made. */
public final class Polling {
  private static final long MIN_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 50;

  private final long startNanos = System.nanoTime();
  private final Duration patience;

  public Polling(Duration patience) {
    this.patience = patience;
  }

  public boolean isOver() {
    return System.nanoTime() - startNanos > patience.toNanos();
  }

  /** Adds at most an eighth to a long wait. Returns false if the thread is told to stop. */
  public boolean pause() {
    long waitedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    try {
      Thread.sleep(Math.min(MAX_PAUSE_MILLIS, Math.max(MIN_PAUSE_MILLIS, waitedMillis / 8)));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
