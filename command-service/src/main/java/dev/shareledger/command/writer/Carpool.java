package dev.shareledger.command.writer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Lets clusters share a trip to the database. Nobody waits for company: a rider leaves at once if a
 * lane is free, and otherwise with all who have come by the time that one is.
 */
final class Carpool<T> {
  private static final int SEATS = 128;

  private final Executor executor;
  private final Function<List<T>, Runnable> trip;
  private final Deque<T> waiting = new ArrayDeque<>();
  private int freeLanes;

  /** A trip returns what is left to do once its lane has been handed on. */
  Carpool(int lanes, Executor executor, Function<List<T>, Runnable> trip) {
    this.freeLanes = lanes;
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
    if (freeLanes == 0) {
      return false;
    }
    freeLanes--;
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
      freeLanes++;
      return false;
    }
    return true;
  }
}
