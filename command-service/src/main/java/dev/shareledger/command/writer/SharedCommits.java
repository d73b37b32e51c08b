package dev.shareledger.command.writer;

import dev.shareledger.store.log.LogAppender;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;

/**
 * Commits the batches of many clusters in one transaction, since a commit costs several times what
 * a command's rows do. A batch that could hold the others up, or make them fail, goes alone.
 */
final class SharedCommits {

  private static final int MAX_SHARED_BYTES = 256 * 1024;

  /** A batch on its way, and who is told what has become of it. */
  record Flight(LogAppender.Entry entry, Runnable onDurable, Consumer<Throwable> onFailure) {
    int cluster() {
      return entry.lease().cluster().id();
    }

    void land() {
      try {
        onDurable.run();
      } catch (RuntimeException | Error e) {
        onFailure.accept(e);
      }
    }
  }

  private final LogAppender appender;
  private final Executor committers;
  private final Carpool<Supplier<@Nullable Flight>> pool;

  SharedCommits(LogAppender appender, Executor committers, Carpool.Watch watch) {
    this.appender = appender;
    this.committers = committers;
    this.pool = new Carpool<>(committers, watch, this::commit);
  }

  /**
   * The batch is asked for only as it leaves, so that it can grow until then. Null withdraws it.
   */
  void join(Supplier<@Nullable Flight> departure) {
    pool.join(departure);
  }

  private Runnable commit(List<Supplier<@Nullable Flight>> departures) {
    List<Flight> together = new ArrayList<>();
    // A cluster that has been loaded again may be here under two leases.
    Set<Integer> clusters = new HashSet<>();
    for (Supplier<@Nullable Flight> departure : departures) {
      Flight flight = departure.get();
      if (flight != null && canShare(flight) && clusters.add(flight.cluster())) {
        together.add(flight);
      } else if (flight != null) {
        sendAlone(flight);
      }
    }
    return together.isEmpty() ? () -> {} : commitTogether(together);
  }

  /** An empty batch only confirms ownership, which takes no write. */
  private static boolean canShare(Flight flight) {
    return !flight.entry().batch().isEmpty() && flight.entry().batch().bytes() <= MAX_SHARED_BYTES;
  }

  private Runnable commitTogether(List<Flight> flights) {
    Set<Integer> written;
    try {
      written = appender.commitTogether(flights.stream().map(Flight::entry).toList());
    } catch (DataIntegrityViolationException e) {
      // Nothing was written, and only the cluster that is at fault should fail.
      return () -> flights.forEach(this::sendAlone);
    } catch (RuntimeException | Error e) {
      return () -> flights.forEach(flight -> flight.onFailure().accept(e));
    }
    return () -> {
      for (Flight flight : flights) {
        if (written.contains(flight.cluster())) {
          flight.land();
        } else {
          sendAlone(flight);
        }
      }
    };
  }

  private void sendAlone(Flight flight) {
    try {
      committers.execute(() -> commitAlone(flight));
    } catch (RejectedExecutionException e) {
      flight.onFailure().accept(e);
    }
  }

  private void commitAlone(Flight flight) {
    try {
      appender.commit(flight.entry().lease(), flight.entry().batch());
    } catch (RuntimeException | Error e) {
      flight.onFailure().accept(e);
      return;
    }
    flight.land();
  }
}
