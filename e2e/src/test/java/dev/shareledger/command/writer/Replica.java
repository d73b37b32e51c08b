package dev.shareledger.command.writer;

import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.store.log.SealedHead;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The real writer of one cluster, whose threads run only when a simulation says so. */
final class Replica {
  private static final Guard NO_KAFKA =
      new Guard() {
        @Override
        public void requireIdle(String cluster) {}

        @Override
        public void requireWhole(String cluster) {}

        @Override
        public void onMended(Consumer<String> listener) {}

        @Override
        public void loaded(SealedHead head) {}

        @Override
        public void committed(SealedHead head) {}
      };

  /** A pool whose tasks wait to be run one by one. */
  static final class Tasks extends AbstractExecutorService {
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    void runOne() {
      Optional.ofNullable(waiting.poll()).ifPresent(Runnable::run);
    }

    @Override
    public void execute(Runnable task) {
      waiting.add(task);
    }

    @Override
    public void shutdown() {
      waiting.clear();
    }

    @Override
    public List<Runnable> shutdownNow() {
      return List.copyOf(waiting);
    }

    @Override
    public boolean isShutdown() {
      return false;
    }

    @Override
    public boolean isTerminated() {
      return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
      return false;
    }
  }

  final Tasks deciders = new Tasks();
  final Tasks committers = new Tasks();
  final Tasks others = new Tasks();
  final ClusterWriter writer;
  boolean frozen;

  Replica(
      WriterStorage storage,
      String cluster,
      SelectorEngine selectors,
      Clock clock,
      LongSupplier nanos,
      Supplier<String> ids) {
    Carpool.Watch watch = new Carpool.Watch(nanos, (delay, task) -> others.execute(task));
    writer =
        new ClusterWriter(
            new Workshop(
                storage,
                selectors,
                NO_KAFKA,
                clock,
                new WriterMetrics(new SimpleMeterRegistry()),
                deciders,
                new SharedLookups(storage.keys(), deciders, watch),
                new SharedCommits(storage.appender(), committers, watch),
                others,
                new Outages(),
                new Doorbells(1 << 30),
                new BudgetSettings(1_000_000, Duration.ofDays(1)),
                nanos,
                ids,
                (delay, task) -> others.execute(task)),
            cluster,
            cluster);
  }
}
