package dev.shareledger.benchmark;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The times of one kind of command, in rounds. */
final class Laps {
  private final List<Long> means = new ArrayList<>();
  private long sum;
  private int count;

  void add(long nanos) {
    sum += nanos;
    count++;
  }

  /** A round that warms up is not measured. */
  void endRound(boolean measured) {
    if (measured && count > 0) {
      means.add(Math.max(1, sum / count));
    }
    sum = 0;
    count = 0;
  }

  /**
   * The mean of the median round. A mean counts the slow commands too, and the median leaves out
   * the rounds in which other work took the cores.
   */
  long nanos() {
    return means.stream().sorted().toList().get(means.size() / 2);
  }

  BigDecimal micros() {
    return BigDecimal.valueOf(nanos(), 3).setScale(1, RoundingMode.HALF_UP);
  }

  long perSecond() {
    return 1_000_000_000 / nanos();
  }

  static BigDecimal ratio(long one, long other) {
    return BigDecimal.valueOf(one).divide(BigDecimal.valueOf(other), 3, RoundingMode.DOWN);
  }
}
