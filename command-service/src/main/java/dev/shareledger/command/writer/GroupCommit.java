package dev.shareledger.command.writer;

import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.Batch;
import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.LogAppender;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * Commits whatever has been decided while the previous batch was in flight, and only then gives its
 * results. After one failure it commits nothing more, since all that follows was decided on that
 * batch.
 */
final class GroupCommit {
  private static final Logger LOG = LoggerFactory.getLogger(GroupCommit.class);

  private record Waiter(CompletableFuture<?> result, Runnable onDurable) {}

  private final Workshop shop;
  private final Lease lease;
  private final Outages stalls = new Outages();
  private Batch batch;
  private List<Waiter> waiters = new ArrayList<>();
  private boolean inFlight;
  private @Nullable Problem failure;

  GroupCommit(Workshop shop, Lease lease) {
    this.shop = shop;
    this.lease = lease;
    this.batch = new Batch(lease);
  }

  /** Adds to the next batch. The result fails if that batch does. */
  synchronized void add(Consumer<Batch> content, CompletableFuture<?> result, Runnable onDurable) {
    if (failure != null) {
      result.completeExceptionally(failure);
      return;
    }
    content.accept(batch);
    waiters.add(new Waiter(result, onDurable));
  }

  /** The tree over everything that has been added. */
  synchronized TreeHead tree() {
    return batch.tree();
  }

  Outages stalls() {
    return stalls;
  }

  synchronized boolean hasFailed() {
    return failure != null;
  }

  /** Starts a commit, unless one is in flight: that one starts the next. */
  synchronized void flush() {
    if (!inFlight && !waiters.isEmpty()) {
      shop.commits().join(this::depart);
      inFlight = true;
      stalls.begin(shop.now());
    }
  }

  /** Gives up on all that has not been sent yet. */
  synchronized void abandon(Problem why) {
    if (failure == null) {
      failure = why;
    }
    waiters.forEach(waiter -> waiter.result().completeExceptionally(why));
    waiters = new ArrayList<>();
  }

  private synchronized SharedCommits.@Nullable Flight depart() {
    if (waiters.isEmpty()) {
      // It was abandoned meanwhile, and may hold half a command.
      return null;
    }
    Batch leaving = batch;
    List<Waiter> aboard = waiters;
    batch = batch.next();
    waiters = new ArrayList<>();
    long start = System.nanoTime();
    return new SharedCommits.Flight(
        new LogAppender.Entry(lease, leaving),
        () -> committed(leaving, aboard, System.nanoTime() - start),
        cause -> fail(aboard, cause));
  }

  private synchronized void land() {
    inFlight = false;
    stalls.end(shop.now());
    flush();
  }

  private void committed(Batch durable, List<Waiter> aboard, long nanos) {
    shop.metrics().committed(durable.eventCount(), nanos);
    if (durable.eventCount() > 0) {
      shop.guard()
          .committed(new SealedHead(lease.cluster(), lease.cluster().origin(), durable.tree()));
    }
    aboard.forEach(waiter -> waiter.onDurable().run());
    land();
  }

  private void fail(List<Waiter> aboard, Throwable cause) {
    boolean ousted = cause instanceof Lease.NotOwnerException;
    LOG.warn(
        "A commit to cluster {} failed, so it will be loaded again: {}",
        lease.cluster().name(),
        NestedExceptionUtils.getMostSpecificCause(cause).toString());
    shop.metrics().commitFailed();
    Problem problem =
        Problem.unavailable(
            ousted
                ? "Another replica has taken this cluster over. Try again with the same key."
                : "The commit was not confirmed. Try again with the same key to learn whether it took effect.");
    // First, so that a retry of one of these keys cannot be decided on this state.
    abandon(problem);
    aboard.forEach(waiter -> waiter.result().completeExceptionally(problem));
  }
}
