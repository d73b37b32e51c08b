package dev.shareledger.projection.processor;

import static java.util.Objects.requireNonNull;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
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
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Starts a cluster's projection when it has events to take, and stops it when it is idle or has
 * failed. A failed one raises the alarm and is tried again from the same event; nothing is ever
 * skipped.
 */
public final class Projections implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Projections.class);
  private static final Duration TICK = Duration.ofMillis(400);
  private static final Duration RETRY = Duration.ofSeconds(3);
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final int STOP_SECONDS = 10;

  private final Machinery machinery;
  private final JdbcClient sql;
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("projection-ticker"));
  private final Map<String, Projection> running = new ConcurrentHashMap<>();
  private final Map<String, Long> failedNanos = new HashMap<>();
  private volatile Map<String, LiveView> behind = Map.of();

  public Projections(DataSource database, String replica, MeterRegistry meters) {
    machinery = Machinery.open(database, replica, meters);
    sql = JdbcClient.create(database);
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
    Threads.repeat(ticker, TICK, "look after the projections", this::tick);
  }

  public Optional<LiveView> view(String cluster) {
    return LiveView.find(sql, cluster);
  }

  /**
   * Takes events from Kafka. They are dropped if there is no such cluster or its projection is
   * resting after a failure.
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

  private void tick() {
    running.forEach(this::stopIfDue);
    Map<String, LiveView> before = behind;
    behind =
        LiveView.behind(sql).stream()
            .collect(Collectors.toUnmodifiableMap(view -> view.cluster().name(), view -> view));
    behind.forEach(
        (cluster, view) -> {
          Projection projection = ensureRunning(cluster);
          if (projection != null && projection.view().id() != view.id() && isReplaced(projection)) {
            stop(cluster, projection);
          } else if (projection != null && before.containsKey(cluster)) {
            // Kafka has had a whole tick to bring these.
            projection.overdue(requireNonNull(before.get(cluster)).cluster().size());
          }
        });
  }

  /** Asks afresh, since a projection may have made its view after the tick began. */
  private boolean isReplaced(Projection projection) {
    LiveView own = projection.view();
    return view(own.cluster().name()).map(LiveView::id).orElse(0) != own.id();
  }

  private synchronized @Nullable Projection ensureRunning(String cluster) {
    Projection projection = running.get(cluster);
    Long failed = failedNanos.get(cluster);
    boolean resting = failed != null && System.nanoTime() - failed < RETRY.toNanos();
    if (projection != null || resting || ticker.isShutdown()) {
      return projection;
    }
    LiveView view = view(cluster).orElse(null);
    if (view == null) {
      return null;
    }
    if (view.id() == 0) {
      sql.sql(
              "insert into views.projections (cluster_id, name) values (?, ?) on conflict do nothing")
          .params(view.cluster().id(), LiveView.PROJECTION)
          .update();
      view = view(cluster).orElseThrow();
    }
    projection = new Projection(machinery, view);
    projection.start();
    running.put(cluster, projection);
    return projection;
  }

  private synchronized void stopIfDue(String cluster, Projection projection) {
    Throwable failure = projection.failure();
    if (failure == null) {
      if (projection.isIdleFor(IDLE)) {
        stop(cluster, projection);
      }
      return;
    }
    failedNanos.put(cluster, System.nanoTime());
    stop(cluster, projection);
    String error = String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
    if (failure instanceof EventReader.UnreadableException) {
      error = String.valueOf(failure.getMessage());
    }
    int changed =
        sql.sql(
                """
        update views.projections p set error = :error where id = :id and error is distinct from :error
          and position < (select size - 1 from ledger.clusters where id = p.cluster_id)
        """)
            .param("error", error.replace('\0', ' '))
            .param("id", projection.view().id())
            .update();
    if (changed > 0) {
      LOG.error("The views of cluster {} have stopped", cluster, failure);
    }
  }

  /** Waits, because the next processor will claim the token under the same name. */
  private synchronized void stop(String cluster, Projection projection) {
    running.remove(cluster);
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
    await(
        CompletableFuture.allOf(
            running.values().stream().map(Projection::stop).toArray(CompletableFuture<?>[]::new)));
    Threads.stop(machinery.coordinator());
    Threads.stop(machinery.workers());
  }
}
