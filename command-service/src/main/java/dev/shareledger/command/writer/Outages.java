package dev.shareledger.command.writer;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the times when something that is normally quick took so long that heartbeats may have
 * gone unheard: a round of the alarms, which shows a frozen process, a silent database or a jump of
 * the clock; or a commit, for whose answer a driver waits before it sends its next heartbeat.
 */
final class Outages {
  static final Duration GAP = Alarms.PAUSE.multipliedBy(4);

  private @Nullable Instant since;
  private Duration total = Duration.ZERO;

  /** Ends the span before it, if there is one. */
  synchronized void begin(Instant now) {
    total = totalAt(now);
    since = now;
  }

  synchronized void end(Instant now) {
    total = totalAt(now);
    since = null;
  }

  /** With the one that may be going on. */
  synchronized Duration totalAt(Instant now) {
    Duration span = since == null ? Duration.ZERO : Duration.between(since, now);
    return span.compareTo(GAP) > 0 ? total.plus(span) : total;
  }
}
