package dev.shareledger.devserver;

import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops what was started, in reverse order, whenever the signal comes. A stop waits for the step
 * under way and forbids the next, so nothing is started behind its back.
 */
final class Lifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Lifecycle.class);
  private static final int STEP_PATIENCE_SECONDS = 60;

  private final ReentrantLock stepping = new ReentrantLock();
  private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
  private volatile boolean stopping;

  /** Runs one step of start-up, or throws {@link CancellationException} after a stop. */
  <T> T step(Callable<T> step) throws Exception {
    stepping.lock();
    try {
      if (stopping) {
        throw new CancellationException("stopped during start-up");
      }
      return step.call();
    } finally {
      stepping.unlock();
    }
  }

  /** To be called within a step. */
  <T extends AutoCloseable> T closeOnStop(T resource) {
    started.push(resource);
    return resource;
  }

  boolean isStopping() {
    return stopping;
  }

  void stop() {
    stopping = true;
    awaitStep();
    for (AutoCloseable next = started.poll(); next != null; next = started.poll()) {
      try {
        next.close();
      } catch (Exception e) {
        LOG.error("Could not stop {}", next.getClass().getSimpleName(), e);
      }
    }
  }

  private void awaitStep() {
    try {
      if (stepping.tryLock(STEP_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        stepping.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
