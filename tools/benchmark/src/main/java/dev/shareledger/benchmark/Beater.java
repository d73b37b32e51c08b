package dev.shareledger.benchmark;

import java.io.IOException;
import java.time.Duration;

/**
 * One of the connections that carry heartbeats. They are due by the clock and not after an answer,
 * so a slow server gets as many as a fast one.
 */
final class Beater extends Party {
  static final int LEASE_SECONDS = 40;

  /** The heartbeats of one stretch of time, evenly spaced, for its beaters to take in turn. */
  static final class Timetable {
    private final long start;
    private final double nanosApart;
    private final long count;
    private long taken;

    Timetable(long start, Duration length, int nodes, Duration interval) {
      this.start = start;
      this.nanosApart = (double) interval.toNanos() / nodes;
      this.count = Math.round(length.toNanos() / nanosApart);
    }

    long count() {
      return count;
    }

    private long nextDue() {
      return start + (long) (taken * nanosApart);
    }
  }

  private final Requests requests;
  private final WatchedNodes nodes;
  private final Timetable timetable;
  private String node = "";
  private long due;

  Beater(
      Connection connection,
      Requests requests,
      Results results,
      WatchedNodes nodes,
      Timetable timetable) {
    super(connection, results);
    this.requests = requests;
    this.nodes = nodes;
    this.timetable = timetable;
  }

  @Override
  void onIdle(long now) throws IOException {
    if (timetable.taken == timetable.count) {
      finish();
    } else if (now - timetable.nextDue() >= 0) {
      due = timetable.nextDue();
      timetable.taken++;
      WatchedNodes.Node next = nodes.nextToBeat();
      node = next.name();
      begin(node, requests.heartbeat(node, next.token(), LEASE_SECONDS));
    }
  }

  @Override
  void onAnswer(Answer answer, long sent, long now) {
    if (answer.status() != 200) {
      throw surprise("a heartbeat of", answer);
    }
    if (nodes.hear(node)) {
      results.acknowledged().watches().add(node, "");
    }
    results.beat(due, now);
  }
}
