package dev.shareledger.command.writer;

import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wakes the writers that have chores although no request comes. The database says which, so this
 * holds after a restart or a takeover too, and leaves alone the clusters that another replica owns.
 */
final class Alarms {
  static final Duration PAUSE = Duration.ofMillis(500);

  private static final Logger LOG = LoggerFactory.getLogger(Alarms.class);
  private static final int MAX_SKIPS = 128;

  /** A cluster that has been due since an earlier round. */
  private static final class Ringing {
    CompletableFuture<?> answer = CompletableFuture.completedFuture(null);
    int skips;
    int skipped;
  }

  private final Workshop shop;
  private final Function<String, ClusterWriter> writers;
  private final Map<String, Ringing> ringing = new HashMap<>();

  Alarms(Workshop shop, Function<String, ClusterWriter> writers) {
    this.shop = shop;
    this.writers = writers;
  }

  /** One round. It waits for no writer, so that a slow one delays no other. */
  void ring() {
    List<String> due = shop.storage().leases().due(shop.now());
    shop.outages().begin(shop.now());
    ringing.keySet().retainAll(new HashSet<>(due));
    for (String cluster : due) {
      Ringing state = ringing.computeIfAbsent(cluster, name -> new Ringing());
      if (!state.answer.isDone()) {
        continue;
      }
      // Each try takes the lease, and a log that is damaged must not be replayed without a break.
      boolean failed = state.answer.isCompletedExceptionally();
      if (failed && state.skipped++ < state.skips) {
        continue;
      }
      state.skips = failed ? Math.min(2 * state.skips + 1, MAX_SKIPS) : 0;
      state.skipped = 0;
      state.answer = wake(cluster);
    }
  }

  private CompletableFuture<?> wake(String cluster) {
    try {
      return writers.apply(cluster).wake();
    } catch (Problem problem) {
      LOG.debug("Cluster {} cannot do its chores yet", cluster, problem);
      return CompletableFuture.failedFuture(problem);
    }
  }
}
