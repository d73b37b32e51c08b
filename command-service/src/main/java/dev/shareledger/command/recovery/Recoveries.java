package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Origins;
import dev.shareledger.command.witness.Seals;
import dev.shareledger.command.witness.Standing;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Heads;
import dev.shareledger.store.log.Lease;
import dev.shareledger.web.Threads;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * Keeps commands away from each log that may lack events, and has it mended. One piece of work at a
 * time holds a cluster on this replica, and the lease keeps other replicas away.
 */
public final class Recoveries implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Recoveries.class);
  private static final Duration WATCH_PAUSE = Duration.ofSeconds(2);
  private static final int WORKERS = 2;

  /** Why work has broken off, and when it may be tried again. */
  private record Setback(String error, long retryAtNanos) {}

  private final WriterStorage storage;
  private final Witness witness;
  private final Retrieval retrieval;
  private final Map<String, Mending> running = new ConcurrentHashMap<>();
  private final Map<String, Retrieval.Shortfall> losses = new ConcurrentHashMap<>();
  private final Map<String, Setback> setbacks = new ConcurrentHashMap<>();
  private final ExecutorService workers =
      Executors.newFixedThreadPool(WORKERS, Threads.named("recover"));
  private final ScheduledExecutorService chores =
      Executors.newScheduledThreadPool(2, Threads.named("recovery-chores"));
  private volatile int doubted;
  private volatile Consumer<String> onMended = cluster -> {};

  public Recoveries(WriterStorage storage, Seals seals, Witness witness, MeterRegistry meters) {
    this.storage = storage;
    this.witness = witness;
    retrieval = new Retrieval(storage, seals, witness, meters);
    Gauge.builder("shareledger.recovery.pending", () -> doubted)
        .description("Clusters that take no commands because their logs may lack events")
        .register(meters);
    Gauge.builder("shareledger.recovery.lost", losses::size)
        .description("Clusters whose lost events wait for an operator's word")
        .register(meters);
    Threads.repeat(chores, Duration.ZERO, WATCH_PAUSE, "compare the logs with Kafka", this::watch);
    Threads.repeat(
        chores,
        storage.settings().lease().dividedBy(4),
        "renew the leases of recoveries",
        () ->
            storage
                .leases()
                .renew(
                    running.values().stream()
                        .map(Mending::lease)
                        .filter(Objects::nonNull)
                        .toList()));
  }

  /** Throws a problem while a log is being mended, or waits for an operator. */
  public void requireIdle(String cluster) {
    if (running.containsKey(cluster)) {
      throw busy();
    }
    Retrieval.Shortfall shortfall = losses.get(cluster);
    if (shortfall != null) {
      // Tenants read this, so it names no event.
      throw new Problem(
          503,
          "TailLost",
          "The log has lost its newest events. It takes no commands until an operator restores them or accepts the loss; see 'shareledger recovery'.");
    }
  }

  /** Throws a problem if a log may lack events, and starts to take them back. */
  public void requireWhole(String cluster) {
    Finding.Verdict verdict = review(cluster).map(Finding::verdict).orElse(Finding.Verdict.WHOLE);
    if (verdict == Finding.Verdict.UNASKED) {
      throw new Problem(
          503,
          "Recovering",
          "The database is new, has been restored or has failed over, and Kafka, which could say whether it lacks events, does not answer. Try again with the same key.");
    }
    if (verdict != Finding.Verdict.WHOLE) {
      requireIdle(cluster);
      throw busy();
    }
  }

  void onMended(Consumer<String> listener) {
    onMended = listener;
  }

  /** Has a log looked at soon. Never blocks. */
  public void doubt(String cluster) {
    if (!losses.containsKey(cluster)) {
      recover(cluster);
    }
  }

  private static Problem busy() {
    return new Problem(
        503, "Recovering", "The log is being brought back. Try again with the same key.");
  }

  /** Examines a log, and acts on what is new. */
  private Optional<Finding> review(String cluster) {
    Optional<Finding> examined = Finding.examine(storage, witness, cluster);
    if (examined.isEmpty() && witness.of(cluster) != null) {
      // The database is empty, or older than the cluster.
      storage.leases().prepare(cluster, Origins.first(storage.settings().origin(), cluster));
      storage
          .heads()
          .find(cluster)
          .ifPresent(found -> storage.heads().unsettle(found.head().cluster().id()));
      examined = Finding.examine(storage, witness, cluster);
    }
    examined
        .filter(finding -> finding.verdict() != Finding.Verdict.UNASKED)
        .ifPresent(
            finding -> {
              losses.computeIfPresent(
                  cluster, (name, known) -> known.finding().isLike(finding) ? known : null);
              if (finding.verdict() == Finding.Verdict.WHOLE) {
                storage.heads().settle(finding.found());
                setbacks.remove(cluster);
              } else {
                doubt(cluster);
              }
            });
    return examined;
  }

  /** Finds restored logs that no command has asked for, so that views and proofs do not wait. */
  private void watch() {
    witness.review();
    Map<String, SignedCheckpoint> published = new HashMap<>(witness.all());
    Set<String> suspects = new TreeSet<>(losses.keySet());
    for (Heads.Glance glance : storage.heads().all()) {
      ClusterHead head = glance.cluster();
      SignedCheckpoint known = published.remove(head.name());
      if (glance.free()
          && (glance.moved()
              || (known != null
                  && Standing.isAhead(known.checkpoint(), head.origin(), head.size())))) {
        suspects.add(head.name());
      }
    }
    suspects.addAll(published.keySet());
    suspects.removeIf(cluster -> !running.containsKey(cluster) && isWhole(cluster));
    suspects.addAll(running.keySet());
    doubted = suspects.size();
  }

  private boolean isWhole(String cluster) {
    try {
      return review(cluster)
          .filter(finding -> finding.verdict() != Finding.Verdict.WHOLE)
          .isEmpty();
    } catch (IllegalStateException e) {
      setBack(cluster, e, 0);
      return false;
    }
  }

  private void recover(String cluster) {
    Setback setback = setbacks.get(cluster);
    Mending mending = new Mending(LogState.RECOVERING);
    if ((setback == null || System.nanoTime() - setback.retryAtNanos() >= 0)
        && running.putIfAbsent(cluster, mending) == null) {
      carryOn(cluster, mending, () -> {});
    }
  }

  /** Forgets a loss, so that Kafka is searched again. */
  void retry(String cluster) {
    losses.remove(cluster);
    setbacks.remove(cluster);
  }

  /** Holds a cluster until {@link #release} or {@link #carryOn}. */
  Mending hold(String cluster, LogState state) {
    Mending mending = new Mending(state);
    if (running.putIfAbsent(cluster, mending) != null) {
      throw busy();
    }
    return mending;
  }

  /** Does some work on a worker's thread, takes from Kafka what is still missing, and lets go. */
  void carryOn(String cluster, Mending mending, Runnable work) {
    workers.execute(
        () -> {
          long start = System.nanoTime();
          try {
            retry(cluster);
            work.run();
            Retrieval.Shortfall shortfall = retrieval.run(cluster, mending);
            if (shortfall != null) {
              losses.put(cluster, shortfall);
              LOG.error(
                  "Cluster {} takes no commands until an operator acts. {}",
                  cluster,
                  shortfall.loss().describe());
            }
          } catch (Lease.NotOwnerException e) {
            LOG.debug("Cluster {} is left to the replica that holds it", cluster, e);
          } catch (RuntimeException e) {
            setBack(cluster, e, System.nanoTime() - start);
          } finally {
            release(cluster, mending);
          }
        });
  }

  void release(String cluster, Mending mending) {
    try {
      storage.leases().surrender(Stream.ofNullable(mending.lease()).toList());
    } catch (DataAccessException e) {
      LOG.warn(
          "Cannot give up the lease of cluster {}, so it will run out: {}",
          cluster,
          e.getMessage());
    } finally {
      if (mending.lease() != null) {
        onMended.accept(cluster);
      }
      running.remove(cluster, mending);
    }
  }

  /** Work that took long to fail is not repeated without a break. */
  private void setBack(String cluster, RuntimeException cause, long tookNanos) {
    Setback setback =
        new Setback(
            String.valueOf(cause.getMessage()),
            System.nanoTime() + WATCH_PAUSE.toNanos() + tookNanos);
    Setback before = setbacks.put(cluster, setback);
    if ((before == null || !before.error().equals(setback.error())) && !workers.isShutdown()) {
      LOG.error("Cannot bring cluster {} back", cluster, cause);
    }
  }

  Retrieval.@Nullable Shortfall shortfall(String cluster) {
    return losses.get(cluster);
  }

  /** Throws a problem if neither the database nor Kafka knows the cluster. */
  Report report(String cluster) {
    Finding finding =
        (running.containsKey(cluster)
                ? Finding.examine(storage, witness, cluster)
                : review(cluster))
            .filter(
                found ->
                    found.head().tree().size() > 0
                        || found.published() != null
                        || running.containsKey(cluster))
            .orElseThrow(() -> Problem.noCluster(cluster));
    Mending mending = running.get(cluster);
    Retrieval.Shortfall shortfall = losses.get(cluster);
    Setback setback = setbacks.get(cluster);
    return Report.of(
        finding,
        mending,
        shortfall == null ? null : shortfall.loss(),
        setback == null ? null : setback.error());
  }

  @Override
  public void close() {
    List.of(chores, workers).forEach(Threads::stop);
  }
}
