package dev.shareledger.command.writer;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Lets clusters share a trip to the database. Nobody waits for company: a rider leaves at once if
 * no trip is under way, and otherwise with all who have come by the time that it is back. Only a
 * trip that is late, as on a connection that has gone dead, is overtaken.
 */
final class Carpool<T> {
  private static final int SEATS = 128;
  private static final int MAX_LANES = 4;
  static final long LATE_NANOS = Duration.ofMillis(100).toNanos();

  private final Executor executor;
  private final Function<List<T>, Runnable> trip;
  private final Deque<T> waiting = new ArrayDeque<>();
  private final LongSupplier nanos;
  private int lanes;
  private long leftNanos;

  /** A trip returns what is left to do once its lane has been handed on. */
  Carpool(Executor executor, LongSupplier nanos, Function<List<T>, Runnable> trip) {
    this.nanos = nanos;
    this.executor = executor;
    this.trip = trip;
  }

  void join(T rider) {
    if (board(rider)) {
      executor.execute(this::drive);
    }
  }

  /** The same from a thread that may make the trip itself, which saves waking another. */
  void joinOrDrive(T rider) {
    if (board(rider)) {
      drive();
    }
  }

  private void drive() {
    Runnable arrival = () -> {};
    try {
      arrival = trip.apply(take());
    } finally {
      handOn(arrival);
    }
  }

  private void handOn(Runnable arrival) {
    try {
      if (keepLane()) {
        executor.execute(this::drive);
      }
    } finally {
      arrival.run();
    }
  }

  private synchronized boolean board(T rider) {
    waiting.add(rider);
    long now = nanos.getAsLong();
    if (lanes == MAX_LANES || (lanes > 0 && now - leftNanos < LATE_NANOS)) {
      return false;
    }
    lanes++;
    leftNanos = now;
    return true;
  }

  /** None if another lane was quicker. */
  private synchronized List<T> take() {
    List<T> riders = new ArrayList<>();
    while (riders.size() < SEATS && !waiting.isEmpty()) {
      riders.add(waiting.remove());
    }
    return riders;
  }

  private synchronized boolean keepLane() {
    if (waiting.isEmpty()) {
      lanes--;
      return false;
    }
    leftNanos = nanos.getAsLong();
    return true;
  }
}
