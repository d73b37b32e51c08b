package dev.shareledger.projection.processor;

import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.Portion;
import dev.shareledger.projection.generation.Inspector;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Starts a cluster's projection when it has events to take, and stops it when it is idle, has been
 * replaced or has failed.
 */
public final class Projections implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Projections.class);
  private static final Duration TICK = Duration.ofMillis(400);
  private static final Duration IDLE = Duration.ofMinutes(5);

  /** After this long without progress, another replica's cluster is taken up for a while. */
  private static final Duration NEGLECT = Duration.ofSeconds(3);

  private static final Duration STAND_IN = Duration.ofSeconds(30);
  private static final int STOP_SECONDS = 10;

  private final Machinery machinery;
  private final JdbcClient sql;
  private final Inspector inspector;
  private final Mender mender;
  private final MultiGauge stuckPositions;
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("projection-ticker"));
  private final Map<String, Projection> running = new ConcurrentHashMap<>();
  private volatile Map<String, LiveView> behind = Map.of();
  private volatile Portion portion = Portion.UNKNOWN;
  private final Map<String, Long> standingSinceNanos = new HashMap<>();
  private final Map<String, Long> standingInSinceNanos = new HashMap<>();

  public Projections(DataSource database, String replica, MeterRegistry meters) {
    machinery = Machinery.open(database, replica, meters);
    sql = JdbcClient.create(database);
    inspector = new Inspector(database, meters);
    mender = new Mender(machinery, database);
    Gauge.builder(
            "shareledger.projection.lag",
            () -> behind.values().stream().mapToLong(LiveView::lag).sum())
        .description("Committed events that the views do not show yet")
        .register(meters);
    Gauge.builder(
            "shareledger.projection.failed",
            () -> behind.values().stream().filter(view -> view.error() != null).count())
        .description("Projections that have stopped at an error")
        .register(meters);
    Gauge.builder("shareledger.projection.partitions", () -> portion.own().size())
        .description("Partitions that Kafka has dealt to this replica")
        .register(meters);
    stuckPositions =
        MultiGauge.builder("shareledger.projection.stuck.position")
            .description("The event that a cluster's views have stopped at")
            .register(meters);
    Threads.repeat(ticker, TICK, "look after the projections", this::tick);
  }

  public Optional<LiveView> view(String cluster) {
    return LiveView.find(sql, cluster);
  }

  /** The event that a view has stopped at, if an event is to blame. */
  public Optional<Long> stuckAt(LiveView view) {
    return view.error() == null ? Optional.empty() : machinery.generations().stuckAt(view.id());
  }

  /**
   * Takes events from Kafka. They are dropped if there is no such cluster or its views have
   * stopped.
   */
  public void deliver(String cluster, List<Leaf> leaves) {
    Projection projection = running.get(cluster);
    if (projection == null) {
      projection = ensureRunning(cluster);
    }
    if (projection != null) {
      projection.deliver(leaves);
    }
  }

  /** Takes the clusters that are this replica's from now on. */
  public void deal(Portion own) {
    portion = own;
  }

  /** Stops the cluster's processor if its generation is no longer the live one. */
  public synchronized void stopIfReplaced(String cluster) {
    Projection projection = running.get(cluster);
    // Asks afresh, since a projection may have begun its generation after the tick did.
    if (projection != null && view(cluster).filter(projection::fills).isEmpty()) {
      stop(cluster, projection);
    }
  }

  private void tick() {
    inspector.inspect();
    running.forEach(this::stopIfDue);
    Map<String, LiveView> before = behind;
    behind =
        LiveView.behind(sql).stream()
            .collect(Collectors.toUnmodifiableMap(view -> view.cluster().name(), view -> view));
    standingSinceNanos.keySet().retainAll(behind.keySet());
    standingInSinceNanos.values().removeIf(since -> System.nanoTime() - since > STAND_IN.toNanos());
    List<MultiGauge.Row<?>> stuck = new ArrayList<>();
    behind.forEach(
        (cluster, view) -> {
          lookAfter(view, before.get(cluster));
          stuckAt(view)
              .ifPresent(at -> stuck.add(MultiGauge.Row.of(Tags.of("cluster", cluster), at)));
        });
    stuckPositions.register(stuck, true);
  }

  private void lookAfter(LiveView view, @Nullable LiveView before) {
    String cluster = view.cluster().name();
    Projection projection = running.get(cluster);
    if (projection != null && !projection.fills(view)) {
      stopIfReplaced(cluster);
    } else if (projection != null
        && before != null
        && before.position() == view.position()
        && !machinery.generations().hasToken(view.id())) {
      // Axon would wait for ever to claim a token that has been deleted.
      stop(cluster, projection);
    }
    projection = portion.has(cluster) || standsIn(view, before) ? ensureRunning(cluster) : null;
    if (projection != null && before != null) {
      // Kafka has had a whole tick to bring these.
      projection.overdue(before.cluster().size());
    }
  }

  /** Kafka may be down, or may not yet know that a replica is. Views must not wait for it. */
  private boolean standsIn(LiveView view, @Nullable LiveView before) {
    String cluster = view.cluster().name();
    long now = System.nanoTime();
    boolean moved = before == null || before.position() != view.position();
    long since = standingSinceNanos.merge(cluster, now, (old, unused) -> moved ? now : old);
    if (now - since > NEGLECT.toNanos()) {
      standingInSinceNanos.putIfAbsent(cluster, now);
    }
    return standingInSinceNanos.containsKey(cluster);
  }

  private synchronized @Nullable Projection ensureRunning(String cluster) {
    Projection projection = running.get(cluster);
    if (projection != null || mender.has(cluster) || ticker.isShutdown()) {
      return projection;
    }
    LiveView view = view(cluster).orElse(null);
    if (view != null && view.id() == 0) {
      machinery.generations().beginLive(view.cluster().id());
      view = view(cluster).orElse(null);
    }
    if (view == null || view.id() == 0) {
      // What is there cannot be right, and the next tick withdraws it.
      return null;
    }
    if (view.error() != null) {
      mender.take(view.cluster(), null);
      return null;
    }
    projection = new Projection(machinery, view);
    projection.start();
    running.put(cluster, projection);
    return projection;
  }

  private synchronized void stopIfDue(String cluster, Projection projection) {
    Throwable failure = projection.failure();
    if (failure != null
        || projection.isIdleFor(IDLE)
        || !(portion.has(cluster) || standingInSinceNanos.containsKey(cluster))) {
      stop(cluster, projection);
    }
    if (failure != null) {
      mender.take(projection.view().cluster(), failure);
    }
  }

  /** Waits, because the next processor will claim the token under the same name. */
  private synchronized void stop(String cluster, Projection projection) {
    running.remove(cluster, projection);
    await(projection.stop());
  }

  private static void await(CompletableFuture<?> stopped) {
    try {
      stopped.get(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LOG.warn("A projection did not stop in good order: {}", e.toString());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    Threads.stop(ticker);
    mender.close();
    await(
        CompletableFuture.allOf(
            running.values().stream().map(Projection::stop).toArray(CompletableFuture<?>[]::new)));
    Threads.stop(machinery.coordinator());
    Threads.stop(machinery.workers());
  }
}
