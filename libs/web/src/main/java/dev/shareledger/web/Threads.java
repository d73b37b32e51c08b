package dev.shareledger.web;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Named threads, and an orderly end for them. */
public final class Threads {
  private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
  private static final int STOP_SECONDS = 10;

  private Threads() {}

  public static ThreadFactory named(String prefix) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, prefix + "-" + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Repeats a chore. One that fails is tried again, and logged once until it has worked. */
  public static void repeat(
      ScheduledExecutorService executor, Duration pause, String what, Runnable chore) {
    repeat(executor, pause, pause, what, chore);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It ends with its executor and never throws.
  public static void repeat(
      ScheduledExecutorService executor,
      Duration first,
      Duration pause,
      String what,
      Runnable chore) {
    AtomicBoolean failing = new AtomicBoolean();
    Runnable guarded =
        () -> {
          try {
            chore.run();
            failing.set(false);
          } catch (RuntimeException e) {
            if (!failing.getAndSet(true) && !executor.isShutdown()) {
              LOG.warn("Cannot {}; will keep trying", what, e);
            }
          }
        };
    executor.scheduleWithFixedDelay(
        guarded, first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Interrupts what runs, and waits a little for it to end. */
  public static void stop(ExecutorService executor) {
    executor.shutdownNow();
    try {
      if (!executor.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS)) {
        LOG.warn("Some threads did not stop within {} s", STOP_SECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
