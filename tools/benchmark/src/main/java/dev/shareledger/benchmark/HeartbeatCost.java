package dev.shareledger.benchmark;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToLongFunction;

/** What heartbeats take from the allocation rate, over pairs of rounds of one length. */
record HeartbeatCost(List<Pair> pairs) {
  static final int GOAL_PERCENT = 20;

  // Heartbeats that were put off until after their round have cost it nothing.
  private static final int MIN_IN_TIME_PERCENT = 95;

  /** The allocations of two neighbouring rounds, and the heartbeats of the one that had them. */
  record Pair(long without, long with, long heartbeatsDue, long heartbeatsInTime) {
    static Pair of(HeartbeatLoad.Round without, HeartbeatLoad.Round with) {
      return new Pair(
          without.results().allocations().completed(),
          with.results().allocations().completed(),
          with.heartbeatsDue(),
          with.results().heartbeats().completed());
    }

    BigDecimal costPercent() {
      return Report.percent((double) without - with, (double) without);
    }

    BigDecimal inTimePercent() {
      return Report.percent((double) heartbeatsInTime, (double) heartbeatsDue);
    }
  }

  Pair total() {
    return new Pair(
        sum(Pair::without), sum(Pair::with), sum(Pair::heartbeatsDue), sum(Pair::heartbeatsInTime));
  }

  private long sum(ToLongFunction<Pair> part) {
    return pairs.stream().mapToLong(part).sum();
  }

  /** Whether the goal is met, missed, or not shown by these rounds. */
  String verdict() {
    Pair total = total();
    if (total.costPercent().doubleValue() >= GOAL_PERCENT) {
      return "missed";
    }
    return total.without() > 0 && total.inTimePercent().doubleValue() >= MIN_IN_TIME_PERCENT
        ? "met"
        : "not shown";
  }
}
