package dev.shareledger.mirror.watch;

import dev.shareledger.mirror.feed.News;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that read one cluster: one for each kind, and one that sees whether the kinds change.
 */
final class Watchers implements AutoCloseable {
  private static final Duration REDISCOVERY = Duration.ofSeconds(60);
  private static final Duration SECOND_LOOK = Duration.ofSeconds(5);

  private interface Work {
    void run() throws InterruptedException;
  }

  private final List<KindWatcher> watchers = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private volatile @Nullable RuntimeException failure;
  private volatile @Nullable Discovery changed;

  Watchers(KubeApi api, Discovery discovery, Backlog backlog, Supplier<Duration> patience) {
    for (Served served : discovery.served()) {
      KindWatcher before = watchers.isEmpty() ? null : watchers.get(watchers.size() - 1);
      KindWatcher watcher = new KindWatcher(api, served, backlog, patience);
      watchers.add(watcher);
      // In turn, so that the ledger knows a device before the claim that holds it.
      start(
          served.kind().plural(),
          () -> {
            if (before != null) {
              before.awaitFirstList();
            }
            watcher.run();
          });
    }
    start("discovery", () -> rediscover(api, discovery));
  }

  private void start(String name, Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              } catch (RuntimeException e) {
                failure = e;
              }
            },
            "mirror-" + name);
    thread.setDaemon(true);
    threads.add(thread);
    thread.start();
  }

  /** A server that is starting forbids and lacks things for a moment, so a change must last. */
  private void rediscover(KubeApi api, Discovery known) throws InterruptedException {
    Discovery suspected = null;
    while (changed == null) {
      Thread.sleep((suspected == null ? REDISCOVERY : SECOND_LOOK).toMillis());
      try {
        Discovery found = Discovery.of(api);
        changed = suspected != null && found.servesTheSameAs(suspected) ? found : null;
        suspected = found.servesTheSameAs(known) ? null : found;
      } catch (IOException e) {
        // The watchers tell of an outage.
        suspected = null;
      }
    }
  }

  /** What the cluster now serves, if these are no longer the watchers for it. */
  @Nullable Discovery changed() {
    RuntimeException thrown = failure;
    if (thrown != null) {
      throw thrown;
    }
    return changed;
  }

  boolean areFollowing() {
    return watchers.stream().allMatch(KindWatcher::isFollowing);
  }

  Optional<News.Behind> longestTrouble() {
    return watchers.stream()
        .map(KindWatcher::trouble)
        .filter(Objects::nonNull)
        .max(Comparator.comparing(News.Behind::length));
  }

  Optional<News.Behind> longestSilence() {
    return watchers.stream()
        .map(KindWatcher::silence)
        .filter(Objects::nonNull)
        .max(Comparator.comparing(News.Behind::length));
  }

  long objects() {
    return watchers.stream().mapToLong(KindWatcher::objects).sum();
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
  }
}
