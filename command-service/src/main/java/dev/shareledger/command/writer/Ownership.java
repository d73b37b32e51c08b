package dev.shareledger.command.writer;

import dev.shareledger.store.log.Lease;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Takes a cluster's lease and loads it whenever its writer has no sound state. */
final class Ownership {
  private static final Logger LOG = LoggerFactory.getLogger(Ownership.class);
  private static final long MIN_PAUSE_NANOS = Duration.ofMillis(200).toNanos();

  private final Workshop shop;
  private final String cluster;
  private final Budgets budgets;
  private final Chores.Break choresPause = new Chores.Break();
  private volatile String origin;
  private volatile @Nullable Lease lease;
  private volatile @Nullable Tenure tenure;
  private @Nullable Problem refusal;
  private long retryAtNanos;

  Ownership(Workshop shop, String cluster, String origin, Budgets budgets) {
    this.budgets = budgets;
    this.origin = origin;
    this.shop = shop;
    this.cluster = cluster;
  }

  /** As of the last load. */
  String origin() {
    return origin;
  }

  /** The lease to keep alive: the one that is being loaded under, or worked under. */
  @Nullable Lease lease() {
    Tenure current = tenure;
    return current != null && current.commits().hasFailed() ? null : lease;
  }

  /** Called on the writer's turn only. Throws a problem if the cluster cannot be had now. */
  Tenure tenure() {
    Tenure current = tenure;
    if (current != null && !current.commits().hasFailed()) {
      return current;
    }
    lease = null;
    tenure = null;
    if (refusal != null && shop.nanoTime() - retryAtNanos < 0) {
      throw refusal;
    }
    long start = shop.nanoTime();
    try {
      shop.guard().requireIdle(cluster);
      Lease taken = shop.storage().leases().acquire(cluster);
      lease = taken;
      shop.guard().requireWhole(cluster);
      current = new Tenure(shop, taken, choresPause, budgets);
      tenure = current;
      origin = taken.cluster().origin();
      refusal = null;
      shop.guard().loaded(taken.head());
      shop.metrics().loaded(shop.nanoTime() - start);
      LOG.info(
          "Loaded cluster {} at position {} in {} ms",
          cluster,
          taken.cluster().position(),
          (shop.nanoTime() - start) / 1_000_000);
      return current;
    } catch (RuntimeException | Error e) {
      lease = null;
      // A long log that is damaged must not be replayed without a break.
      long now = shop.nanoTime();
      retryAtNanos =
          now
              + (e instanceof DataAccessException
                  ? MIN_PAUSE_NANOS
                  : Math.max(MIN_PAUSE_NANOS, now - start));
      refusal = explain(e);
      throw refusal;
    }
  }

  int waitingClaims() {
    Tenure current = tenure;
    return current == null || current.commits().hasFailed() ? 0 : current.waitingClaims();
  }

  int waitingPods() {
    Tenure current = tenure;
    return current == null || current.commits().hasFailed() ? 0 : current.waitingPods();
  }

  @Nullable VolumeMeter volumes() {
    Tenure current = tenure;
    return current == null || current.commits().hasFailed() ? null : current.volumes();
  }

  ShareMeter.Levels levels() {
    Tenure current = tenure;
    return current == null || current.commits().hasFailed()
        ? ShareMeter.Levels.NONE
        : current.levels();
  }

  /** Makes the next turn load the cluster again. */
  void drop() {
    Tenure current = tenure;
    if (current != null) {
      current.commits().abandon(Tenure.dropped());
    }
  }

  static Problem noDatabase() {
    return Problem.unavailable("The database did not answer. Try again with the same key.");
  }

  private Problem explain(Throwable cause) {
    if (cause instanceof Problem guarded) {
      return guarded;
    }
    if (cause instanceof Lease.NotOwnerException) {
      return Writers.notOwner();
    }
    shop.metrics().loadFailed();
    Problem problem = cause instanceof DataAccessException ? noDatabase() : Writers.damaged(cause);
    if (refusal == null || !Objects.equals(refusal.getMessage(), problem.getMessage())) {
      LOG.error("Cannot load cluster {}", cluster, cause);
    }
    return problem;
  }
}
