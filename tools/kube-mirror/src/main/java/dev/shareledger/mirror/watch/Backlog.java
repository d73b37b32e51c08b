package dev.shareledger.mirror.watch;

import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.mirror.feed.Batch;
import dev.shareledger.mirror.feed.News;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * News on its way to the ledger. When it is full, the watches wait, and Kubernetes keeps the rest.
 */
final class Backlog {
  static final int MAX_BYTES = 16 << 20;

  private record Entry(News news, long atNanos) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long bytes;

  /** Set until it is next empty: what waits in the sockets may be that old. */
  private @Nullable Long fullSinceNanos;

  synchronized void put(News news) throws InterruptedException {
    while (bytes >= MAX_BYTES) {
      fullSinceNanos = waitingSinceNanos();
      wait();
    }
    entries.add(new Entry(news, System.nanoTime()));
    bytes += news.bytes();
    notifyAll();
  }

  /** Waits at most so long for some news. */
  synchronized void awaitNews(Duration most) throws InterruptedException {
    long end = System.nanoTime() + most.toNanos();
    while (entries.isEmpty() && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
  }

  /** Moves what fits into the batch, and returns whether that was all. */
  synchronized boolean drainTo(Batch batch) {
    while (!entries.isEmpty() && !batch.isFull()) {
      News news = entries.remove().news();
      bytes -= news.bytes();
      batch.add(news);
    }
    notifyAll();
    if (entries.isEmpty() && !batch.isFull()) {
      fullSinceNanos = null;
    }
    return entries.isEmpty();
  }

  /** Since when something has been waiting; now, if nothing is. */
  synchronized long waitingSinceNanos() {
    return fullSinceNanos != null
        ? fullSinceNanos
        : entries.isEmpty() ? System.nanoTime() : entries.element().atNanos();
  }

  News.Behind lateness() {
    return new News.Behind(
        waitingSinceNanos(),
        FeedGap.Cause.BACKLOG,
        "The ledger took changes more slowly than they came.");
  }
}
