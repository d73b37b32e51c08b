package dev.shareledger.command.writer;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the times when this replica could not have heard a heartbeat: its process was frozen, its
 * database did not answer, or its clock jumped. They show as gaps between the alarms' rounds.
 */
final class Outages {
  private static final Duration GAP = Alarms.PAUSE.multipliedBy(4);

  private @Nullable Instant lastRound;
  private Duration total = Duration.ZERO;

  synchronized void roundEnded(Instant now) {
    total = totalAt(now);
    lastRound = now;
  }

  /** With the one that may be going on. */
  synchronized Duration totalAt(Instant now) {
    Duration gap = lastRound == null ? Duration.ZERO : Duration.between(lastRound, now);
    return gap.compareTo(GAP) > 0 ? total.plus(gap) : total;
  }
}
