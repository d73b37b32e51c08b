package dev.shareledger.command.writer;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets clusters share a trip to the database. Nobody waits for company: a rider leaves at once if
 * no trip is under way, and otherwise with all who have come by the time that it is back. Only a
 * trip that is late, as on a connection that has gone dead, is overtaken.
 */
final class Carpool<T> {
  static final Duration LATE = Duration.ofMillis(100);

  private static final int SEATS = 128;
  private static final int MAX_LANES = 4;

  /** The clock, and what runs a task after a while. */
  record Watch(LongSupplier nanos, BiConsumer<Duration, Runnable> timer) {}

  /** No record, since two that left at one time are still two. */
  private static final class Lane {
    final long leftNanos;

    Lane(long leftNanos) {
      this.leftNanos = leftNanos;
    }
  }

  private final Executor executor;
  private final Watch watch;
  private final Function<List<T>, Runnable> trip;
  private final Deque<T> waiting = new ArrayDeque<>();
  private final List<Lane> lanes = new ArrayList<>();
  private boolean timerSet;

  /** A trip returns what is left to do once its lane has been handed on. */
  Carpool(Executor executor, Watch watch, Function<List<T>, Runnable> trip) {
    this.executor = executor;
    this.watch = watch;
    this.trip = trip;
  }

  void join(T rider) {
    start(board(rider));
  }

  /** The same from a thread that may make the trip itself, which saves waking another. */
  void joinOrDrive(T rider) {
    Lane lane = board(rider);
    if (lane != null) {
      drive(lane);
    }
  }

  private void start(@Nullable Lane lane) {
    if (lane != null) {
      executor.execute(() -> drive(lane));
    }
  }

  private void drive(Lane lane) {
    Runnable arrival = () -> {};
    try {
      arrival = trip.apply(take());
    } finally {
      handOn(lane, arrival);
    }
  }

  private void handOn(Lane lane, Runnable arrival) {
    try {
      start(reopen(lane));
    } finally {
      arrival.run();
    }
  }

  private synchronized @Nullable Lane board(T rider) {
    waiting.add(rider);
    return open();
  }

  private synchronized @Nullable Lane reopen(Lane back) {
    lanes.remove(back);
    return open();
  }

  private synchronized @Nullable Lane lookAgain() {
    timerSet = false;
    return open();
  }

  /** Null if nobody waits, or if they can count on a trip that is under way. */
  private @Nullable Lane open() {
    if (waiting.isEmpty()) {
      return null;
    }
    long now = watch.nanos().getAsLong();
    if (lanes.size() < MAX_LANES
        && lanes.stream().allMatch(lane -> now - lane.leftNanos >= LATE.toNanos())) {
      Lane lane = new Lane(now);
      lanes.add(lane);
      return lane;
    }
    if (!timerSet) {
      timerSet = true;
      watch.timer().accept(LATE, () -> start(lookAgain()));
    }
    return null;
  }

  /** None if another lane was quicker. */
  private synchronized List<T> take() {
    List<T> riders = new ArrayList<>();
    while (riders.size() < SEATS && !waiting.isEmpty()) {
      riders.add(waiting.remove());
    }
    return riders;
  }
}
