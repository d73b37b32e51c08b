package dev.shareledger.command.writer;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the ledger's own delays from costing any node its lease. Used on the writer's turn only.
 */
final class Deafness {
  static final Duration LONG_TURN = Duration.ofSeconds(1);

  private final Map<Outages, Duration> excused = new HashMap<>();
  private Instant busySince;

  Deafness(List<Outages> outages, Instant now) {
    outages.forEach(each -> excused.put(each, each.totalAt(now)));
    this.busySince = now;
  }

  /**
   * For a turn before which the writer had caught up with its chores. It counts from when it was
   * asked for, since heartbeats also wait while other clusters have the threads.
   */
  void turnAskedAt(Instant time) {
    busySince = time;
  }

  /**
   * The time since the last call in which heartbeats may have been kept waiting. One fault shows in
   * several ways, so this is the longest of them and not their sum.
   */
  Duration take(Instant now) {
    Duration deaf = Duration.between(busySince, now);
    if (deaf.compareTo(LONG_TURN) > 0) {
      busySince = now;
    } else {
      deaf = Duration.ZERO;
    }
    for (Map.Entry<Outages, Duration> each : excused.entrySet()) {
      Duration total = longer(each.getKey().totalAt(now), each.getValue());
      deaf = longer(deaf, total.minus(each.setValue(total)));
    }
    return deaf;
  }

  private static Duration longer(Duration one, Duration other) {
    return one.compareTo(other) > 0 ? one : other;
  }
}
