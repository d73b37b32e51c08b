package dev.shareledger.command.relay;

import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;

/**
 * Publishes committed events at least once, on a thread of its own, so that Kafka never delays a
 * command.
 */
public final class Relay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
  // A round costs Kafka and the views much the same whatever its size, so a busy relay waits for
  // more. A lone event goes at once.
  private static final long PAUSE_MILLIS_PER_EVENT = 4;
  private static final long MAX_PAUSE_MILLIS = 250;
  private static final long SWEEP_MILLIS = 1_000;

  /**
   * How far one cluster has been published.
   *
   * @param state {@code Running}, or {@code Failing} with an error
   */
  public record Status(long position, long lag, String state, @Nullable String error) {}

  private final EventLog log;
  private final RelayProgress progress;
  private final Publisher publisher;
  private final Counter sent;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("relay"));
  private final Semaphore news = new Semaphore(0);
  private final Map<Integer, ClusterHead> pending = new ConcurrentHashMap<>();
  private final Map<Integer, Long> published = new ConcurrentHashMap<>();
  private final Map<Integer, Long> unsaved = new ConcurrentHashMap<>();
  private final Map<Integer, String> damaged = new ConcurrentHashMap<>();
  private volatile @Nullable String error;

  private Relay(EventTopic topic, DataSource database, String replica, MeterRegistry meters) {
    log = new EventLog(database);
    progress = new RelayProgress(database, replica);
    publisher = new Publisher(topic);
    sent =
        Counter.builder("shareledger.relay.published")
            .description("Events that Kafka has acknowledged")
            .register(meters);
    Gauge.builder("shareledger.relay.lag", this::lag)
        .description("Committed events that Kafka has not acknowledged")
        .register(meters);
    Gauge.builder("shareledger.relay.failing", () -> error == null && damaged.isEmpty() ? 0 : 1)
        .description("1 while events cannot be published")
        .register(meters);
  }

  public static Relay start(
      EventTopic topic, DataSource database, String replica, MeterRegistry meters) {
    Relay relay = new Relay(topic, database, replica, meters);
    relay.thread.execute(relay::run);
    return relay;
  }

  /** Says that a log has grown. Never blocks. */
  public void committed(ClusterHead head) {
    note(head);
    news.release();
  }

  public Status status(ClusterHead head) {
    long count =
        Math.min(
            head.size(),
            Math.max(published.getOrDefault(head.id(), 0L), progress.published(head.id())));
    String why = damaged.containsKey(head.id()) ? damaged.get(head.id()) : error;
    return new Status(count - 1, head.size() - count, why == null ? "Running" : "Failing", why);
  }

  private void note(ClusterHead head) {
    pending.merge(head.id(), head, (old, given) -> given.size() > old.size() ? given : old);
  }

  private long lag() {
    return pending.values().stream()
        .mapToLong(
            head -> Math.max(0, head.size() - published.getOrDefault(head.id(), head.size())))
        .sum();
  }

  private void run() {
    long sweptNanos = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(SWEEP_MILLIS);
    try (publisher) {
      while (!thread.isShutdown()) {
        boolean sweep =
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sweptNanos) >= SWEEP_MILLIS;
        sweptNanos = sweep ? System.nanoTime() : sweptNanos;
        Thread.sleep(attempt(sweep));
        if (pending.isEmpty() && news.tryAcquire(SWEEP_MILLIS, TimeUnit.MILLISECONDS)) {
          news.drainPermits();
        }
      }
    } catch (InterruptedException | org.apache.kafka.common.errors.InterruptException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how long to pause. */
  private long attempt(boolean sweep) throws InterruptedException {
    try {
      news.drainPermits();
      if (sweep) {
        sweep();
      }
      long pause = round();
      if (error != null) {
        LOG.info("Publishing to Kafka again");
        error = null;
      }
      return pause;
    } catch (ExecutionException | RuntimeException e) {
      String cause = NestedExceptionUtils.getMostSpecificCause(e).toString();
      if (error == null && !thread.isShutdown()) {
        LOG.warn("Cannot publish to Kafka; commands go on, and the relay will catch up: {}", cause);
      }
      error = cause;
      publisher.close();
      return SWEEP_MILLIS;
    }
  }

  /**
   * Saves progress, and picks up what was committed before a restart or by a replica that has gone.
   */
  private void sweep() {
    save();
    for (RelayProgress.Backlog backlog : progress.backlogs()) {
      published.merge(backlog.cluster().id(), backlog.published(), Math::max);
      note(backlog.cluster());
    }
  }

  private void save() {
    Map<Integer, Long> saving = new TreeMap<>(unsaved);
    progress.save(saving);
    saving.forEach(unsaved::remove);
  }

  private long round() throws ExecutionException, InterruptedException {
    Map<ClusterHead, Long> reached = new HashMap<>();
    long count = 0;
    for (ClusterHead head : pending.values()) {
      long from = published.computeIfAbsent(head.id(), progress::published);
      List<StoredEvent> page = pageOf(head, from);
      publisher.send(head.name(), page);
      reached.put(head, from + page.size());
      count += page.size();
    }
    publisher.confirm();
    sent.increment((double) count);
    reached.forEach(
        (head, end) -> {
          published.put(head.id(), end);
          unsaved.put(head.id(), end);
          if (end >= head.size() || damaged.containsKey(head.id())) {
            pending.remove(head.id(), head);
          }
        });
    boolean behind =
        reached.entrySet().stream().anyMatch(each -> each.getValue() < each.getKey().size());
    return behind ? 0 : Math.min(MAX_PAUSE_MILLIS, count * PAUSE_MILLIS_PER_EVENT);
  }

  /** One damaged log must not hold up the others. */
  private List<StoredEvent> pageOf(ClusterHead head, long from) {
    try {
      List<StoredEvent> page =
          from < head.size() ? log.page(head.id(), from, head.size()) : List.of();
      damaged.remove(head.id());
      return page;
    } catch (IllegalStateException e) {
      if (damaged.put(head.id(), String.valueOf(e.getMessage())) == null) {
        LOG.error("Cannot publish cluster {}: {}", head.name(), e.getMessage());
      }
      return List.of();
    }
  }

  @Override
  public void close() {
    Threads.stop(thread);
    try {
      save();
    } catch (DataAccessException e) {
      LOG.warn(
          "Cannot save the relay's progress, so some events will be published again: {}",
          e.getMessage());
    }
  }
}
