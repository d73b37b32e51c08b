package dev.shareledger.benchmark;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** What the clients saw. Times are those of {@link System#nanoTime}. */
final class Results {
  private static final int SIGNIFICANT_DIGITS = 3;

  private final long from;
  private final long until;
  private final Commands acknowledged;
  private final Timing allocations = new Timing();
  private final Timing releases = new Timing();
  private final Timing refusals = new Timing();
  private final Timing heartbeats = new Timing();
  private final Map<String, Long> errors;

  /** One kind of answer within the measured time. */
  final class Timing {
    private final Histogram micros = new Histogram(SIGNIFICANT_DIGITS);
    private long completed;

    /** A command that overlaps the measured time has its latency kept: the slowest end late. */
    private void record(long sent, long answered) {
      if (answered - from >= 0 && sent - until < 0) {
        micros.recordValue(TimeUnit.NANOSECONDS.toMicros(answered - sent));
        if (answered - until < 0) {
          completed++;
        }
      }
    }

    long completed() {
      return completed;
    }

    long microsAt(double percentile) {
      return micros.getValueAtPercentile(percentile);
    }
  }

  /** Measures from the one moment until the other. */
  Results(long from, long until) {
    this(from, until, new Commands(), new TreeMap<>());
  }

  /** One measured time of several, which add to the same commands and errors. */
  Results(long from, long until, Commands acknowledged, Map<String, Long> errors) {
    this.from = from;
    this.until = until;
    this.acknowledged = acknowledged;
    this.errors = errors;
  }

  boolean isOver(long now) {
    return now - until >= 0;
  }

  void allocated(String claim, String shareId, long sent, long answered) {
    acknowledged.allocations().add(claim, shareId);
    allocations.record(sent, answered);
  }

  void released(String claim, String shareId, long sent, long answered) {
    acknowledged.releases().add(claim, shareId);
    releases.record(sent, answered);
  }

  void refused(String claim, long sent, long answered) {
    acknowledged.refusals().add(claim, "");
    refusals.record(sent, answered);
  }

  /** Timed from when it was due, so that waiting for a connection counts. */
  void beat(long due, long answered) {
    heartbeats.record(due, answered);
  }

  /** An attempt that has to be repeated, at any time of the run. */
  void failed(String cause) {
    errors.merge(cause, 1L, Long::sum);
  }

  Commands acknowledged() {
    return acknowledged;
  }

  Timing allocations() {
    return allocations;
  }

  Timing releases() {
    return releases;
  }

  Timing refusals() {
    return refusals;
  }

  Timing heartbeats() {
    return heartbeats;
  }

  Map<String, Long> errors() {
    return errors;
  }
}
