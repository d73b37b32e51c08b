package dev.shareledger.projection.processor;

import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.generation.Appender;
import dev.shareledger.projection.generation.Faults;
import dev.shareledger.projection.generation.Generation;
import dev.shareledger.projection.generation.Generations;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.web.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes over from a processor that has failed. It goes on from the log as far as it can, records
 * the event that stops it, and tries that event again until it goes in. Nothing is ever skipped.
 */
final class Mender implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Mender.class);
  private static final Duration RETRY = Duration.ofSeconds(2);

  private final Machinery machinery;
  private final Appender appender;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("projection-mender"));
  private final Set<String> inHand = ConcurrentHashMap.newKeySet();

  Mender(Machinery machinery, DataSource database) {
    this.machinery = machinery;
    appender = new Appender(machinery.generations(), database);
  }

  /** While this holds, the cluster must have no processor here. */
  boolean has(String cluster) {
    return inHand.contains(cluster);
  }

  /** Makes one attempt, and keeps the cluster for a pause if that or the processor has failed. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it throws.
  void take(ClusterHead cluster, @Nullable Throwable failure) {
    if (inHand.add(cluster.name())) {
      thread.execute(
          () -> {
            boolean mended = false;
            try {
              mended = attempt(cluster);
            } catch (RuntimeException e) {
              LOG.warn(
                  "Cannot reach the views of cluster {}: {}", cluster.name(), Faults.describe(e));
            }
            boolean expected = failure == null || failure instanceof Generation.MovedException;
            if (mended && !expected) {
              LOG.warn(
                  "The projection of cluster {} failed, and has gone on from the log",
                  cluster.name(),
                  failure);
            }
            thread.schedule(
                () -> inHand.remove(cluster.name()),
                mended ? 0 : RETRY.toMillis(),
                TimeUnit.MILLISECONDS);
          });
    }
  }

  private boolean attempt(ClusterHead cluster) {
    Generations generations = machinery.generations();
    Generation live = generations.live(cluster.id()).orElse(null);
    if (live == null) {
      return true;
    }
    try {
      List<Leaf> leaves = machinery.log().read(cluster.id(), live.position() + 1, live.leaf());
      if (!leaves.isEmpty()) {
        appender.append(live, leaves);
      }
      return true;
    } catch (Generation.MovedException byAnotherReplica) {
      return true;
    } catch (RuntimeException e) {
      if (generations.stop(live, e)) {
        LOG.error("The views of cluster {} have stopped", cluster.name(), e);
      }
      return false;
    } finally {
      generations.forgetToken(live.id());
    }
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }
}
