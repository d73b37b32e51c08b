package dev.shareledger.command.relay;

/**
 * How long the relay rests after a round. A round costs a signature for each cluster, and Kafka and
 * the views much the same whatever its size. Rounds are slow only while the machine is busy or many
 * clusters are, and then the rest grows with them.
 */
final class Pace {
  static final long MIN_MILLIS = 30;
  static final long MAX_MILLIS = 750;

  private static final long QUICK_ROUND_MILLIS = 8;
  private static final long REST_PER_SLOW_MILLI = 6;

  private long restMillis = MIN_MILLIS;

  /**
   * It grows by a quarter at most, so that a few slow rounds do not hold the views back several
   * times over.
   */
  long after(long roundMillis) {
    long wanted = Math.min(MAX_MILLIS, REST_PER_SLOW_MILLI * (roundMillis - QUICK_ROUND_MILLIS));
    restMillis = Math.max(MIN_MILLIS, Math.min(wanted, restMillis * 5 / 4));
    return restMillis;
  }
}
