package dev.shareledger.audit.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Lets a few long queries of one kind run at once, so that they leave connections and memory to the
 * others. No caller gets every turn.
 */
public final class Turns {
  private static final int MAX_RUNNING = 3;
  private static final int MAX_OF_ONE_CALLER = 2;

  private final String kind;
  private final Duration patience;
  private final Semaphore running = new Semaphore(MAX_RUNNING, true);
  // An entry lasts as long as a request holds it.
  private final Cache<String, Semaphore> callers = Caffeine.newBuilder().weakValues().build();

  /** The kind is a plural, such as {@code usage reports}. */
  public Turns(String kind) {
    this(kind, Duration.ofSeconds(10));
  }

  Turns(String kind, Duration patience) {
    this.kind = kind;
    this.patience = patience;
  }

  /** Does the work in its turn, or refuses with 429 if that does not come in time. */
  public <T> T take(String subject, Supplier<T> work) {
    long deadline = System.nanoTime() + patience.toNanos();
    return holding(
        callers.get(subject, unused -> new Semaphore(MAX_OF_ONE_CALLER, true)),
        deadline,
        "Other " + kind + " of " + Problem.quoted(subject),
        () -> holding(running, deadline, "Other " + kind, work));
  }

  private static <T> T holding(Semaphore permits, long deadline, String others, Supplier<T> work) {
    try {
      if (!permits.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        throw Problem.overloaded(others + " are still running. Try again.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Problem.unavailable("The service is stopping.");
    }
    try {
      return work.get();
    } finally {
      permits.release();
    }
  }
}
