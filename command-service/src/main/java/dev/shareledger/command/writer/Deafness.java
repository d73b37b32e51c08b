package dev.shareledger.command.writer;

import java.time.Duration;
import java.time.Instant;

/**
 * Keeps one writer's own delays from costing any node its lease. Used on the writer's turn only.
 */
final class Deafness {
  private static final Duration LONG_TURN = Duration.ofSeconds(1);

  private final Outages outages;
  private Duration outagesExcused;
  private Instant busySince;

  Deafness(Outages outages, Instant now) {
    this.outages = outages;
    this.outagesExcused = outages.totalAt(now);
    this.busySince = now;
  }

  /** For a turn before which the writer had caught up with its chores. */
  void turnBegins(Instant now) {
    busySince = now;
  }

  /** The time since the last call in which heartbeats may have been kept waiting. */
  Duration take(Instant now) {
    Duration total = outages.totalAt(now);
    Duration deaf =
        total.compareTo(outagesExcused) > 0 ? total.minus(outagesExcused) : Duration.ZERO;
    outagesExcused = outagesExcused.plus(deaf);
    Duration busy = Duration.between(busySince, now);
    if (busy.compareTo(LONG_TURN) <= 0) {
      return deaf;
    }
    busySince = now;
    return busy.compareTo(deaf) > 0 ? busy : deaf;
  }
}
