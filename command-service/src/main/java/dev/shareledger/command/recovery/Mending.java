package dev.shareledger.command.recovery;

import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.Leases;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One piece of work on a log, under its lease, and how far it has come. */
final class Mending {
  private final LogState state;
  private volatile @Nullable Lease lease;
  private volatile long done;
  private volatile long total;

  Mending(LogState state) {
    this.state = state;
  }

  /** Takes the lease, which ends any writer's tenure. */
  Lease acquire(Leases leases, String cluster) {
    Lease taken = leases.acquire(cluster);
    lease = taken;
    return taken;
  }

  @Nullable Lease lease() {
    return lease;
  }

  /** Also where a long piece of work learns that the service is stopping. */
  void progress(long done, long total) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the service is stopping");
    }
    this.done = done;
    this.total = total;
  }

  LogState state() {
    return state;
  }

  long done() {
    return done;
  }

  long total() {
    return total;
  }
}
