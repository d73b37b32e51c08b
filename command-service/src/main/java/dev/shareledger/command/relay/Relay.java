package dev.shareledger.command.relay;

import static java.util.Objects.requireNonNull;

import dev.shareledger.command.witness.Seals;
import dev.shareledger.command.witness.Standing;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;

/**
 * Publishes committed events at least once, with a signed checkpoint for each round. It has a
 * thread of its own, so that Kafka never delays a command.
 */
public final class Relay implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

  private static final long SWEEP_MILLIS = 1_000;
  private static final Duration DRAIN = Duration.ofSeconds(2);
  private static final int SWEEPS_IN_SURVEY = 5;
  // Their pages are held in memory together.
  private static final long ROUND_BYTES = 64L << 20;

  /**
   * How far one cluster has been published.
   *
   * @param state {@code Running}, or {@code Failing} with an error
   */
  public record Status(long position, long lag, String state, @Nullable String error) {}

  /** What is known of a log that has just been loaded replaces all that was known before. */
  private record News(SealedHead head, boolean loaded) {}

  private final WriterStorage storage;
  private final RelayProgress progress;
  private final Round round;
  private final Pace pace = new Pace();
  private final Consumer<String> onDoubt;
  private final Counter sent;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("relay"));
  private final Semaphore wakeUp = new Semaphore(0);
  // By name, since a cluster that is newer than a restored backup comes back under another id.
  private final Map<String, News> news = new ConcurrentHashMap<>();
  private final Map<String, Track> tracks = new ConcurrentHashMap<>();
  private final Set<String> due = new LinkedHashSet<>();
  private final Map<String, Long> unsavedByOrigin = new ConcurrentHashMap<>();
  private final Map<String, String> held = new ConcurrentHashMap<>();
  private volatile @Nullable String error;
  private long sweeps;

  private Relay(
      WriterStorage storage,
      Seals seals,
      Witness witness,
      Consumer<String> onDoubt,
      MeterRegistry meters) {
    this.storage = storage;
    this.onDoubt = onDoubt;
    progress = new RelayProgress(storage.database(), storage.leases().replica());
    round =
        new Round(storage.log(), seals, witness, new Signer(storage), new Publisher(seals.topic()));
    sent =
        Counter.builder("shareledger.relay.published")
            .description("Events that Kafka has acknowledged")
            .register(meters);
    Gauge.builder(
            "shareledger.relay.lag", () -> tracks.values().stream().mapToLong(Track::lag).sum())
        .description("Committed events that Kafka has not acknowledged")
        .register(meters);
    Gauge.builder("shareledger.relay.failing", () -> error == null && held.isEmpty() ? 0 : 1)
        .description("1 while events cannot be published or checkpoints signed")
        .register(meters);
  }

  /** Tells {@code onDoubt} of a cluster whose log does not hold all that Kafka has of it. */
  public static Relay start(
      WriterStorage storage,
      Seals seals,
      Witness witness,
      Consumer<String> onDoubt,
      MeterRegistry meters) {
    Relay relay = new Relay(storage, seals, witness, onDoubt, meters);
    relay.thread.execute(relay::run);
    return relay;
  }

  /** Says that a log has grown. Never blocks. */
  public void committed(SealedHead head) {
    news.merge(
        head.cluster().name(),
        new News(head, false),
        (old, given) ->
            head.tree().size() > old.head().tree().size() ? new News(head, old.loaded()) : old);
    wakeUp.release();
  }

  /** Says that a log has been loaded, perhaps from a database that has been restored. */
  public void loaded(SealedHead head) {
    if (head.tree().size() > 0) {
      news.put(head.cluster().name(), new News(head, true));
      wakeUp.release();
    }
  }

  public Status status(ClusterHead head) {
    Track track = tracks.get(head.name());
    long count =
        Math.min(
            head.size(),
            Math.max(track == null ? 0 : track.publishedSize(), progress.published(head)));
    String why = held.containsKey(head.name()) ? held.get(head.name()) : error;
    return new Status(count - 1, head.size() - count, why == null ? "Running" : "Failing", why);
  }

  private void run() {
    long sweptNanos = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(SWEEP_MILLIS);
    try (Publisher unused = round.publisher()) {
      while (!thread.isShutdown()) {
        boolean sweep =
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sweptNanos) >= SWEEP_MILLIS;
        sweptNanos = sweep ? System.nanoTime() : sweptNanos;
        Thread.sleep(attempt(sweep));
        if (due.isEmpty() && wakeUp.tryAcquire(SWEEP_MILLIS, TimeUnit.MILLISECONDS)) {
          wakeUp.drainPermits();
        }
      }
    } catch (InterruptedException | org.apache.kafka.common.errors.InterruptException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns how long to pause. */
  private long attempt(boolean sweep) throws InterruptedException {
    try {
      wakeUp.drainPermits();
      news.forEach(
          (name, each) -> {
            follow(each.head(), each.loaded());
            news.remove(name, each);
          });
      if (!round.witness().isCurrent()) {
        throw new KafkaException("Kafka cannot be asked for its checkpoints");
      }
      if (sweep) {
        sweep();
      }
      long pause = publish();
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
      round.publisher().close();
      return SWEEP_MILLIS;
    }
  }

  private void follow(SealedHead head, boolean afresh) {
    ClusterHead cluster = head.cluster();
    Track track = tracks.get(cluster.name());
    if (afresh || track == null || !track.isOf(cluster)) {
      save();
      track = new Track(storage.log(), head, progress.published(cluster));
      tracks.put(cluster.name(), track);
    }
    track.grow(head);
    if (!track.isDone()) {
      due.add(cluster.name());
    }
  }

  /**
   * Saves progress, and picks up what was committed before a restart or by a replica that has gone.
   * Every few sweeps it also signs anew where the keys have changed or Kafka has lost a checkpoint.
   */
  private void sweep() {
    save();
    Set<String> stillHeld = new HashSet<>();
    for (RelayProgress.Backlog backlog : progress.backlogs(sweeps++ % SWEEPS_IN_SURVEY == 0)) {
      ClusterHead cluster = backlog.cluster();
      SignedCheckpoint known = round.witness().of(cluster.name());
      boolean erased = round.witness().isErased(cluster.name());
      if (erased) {
        // The next producer makes the topic again, if that is gone.
        round.publisher().close();
      }
      if (backlog.unserved() || erased || known == null || !round.signer().isCurrent(known)) {
        stillHeld.add(cluster.name());
        adopt(cluster);
      }
    }
    held.keySet().retainAll(stillHeld);
  }

  private void adopt(ClusterHead cluster) {
    try {
      // A log that has moved is signed again only once it has been found whole.
      storage
          .heads()
          .find(cluster.name())
          .filter(found -> !found.moved())
          .ifPresent(
              found -> {
                Track track = tracks.get(cluster.name());
                boolean shrunk =
                    track != null && track.target().tree().size() > found.head().tree().size();
                // A track that is done has been served in a database that has since been put back.
                follow(found.head(), shrunk || (track != null && track.isDone()));
              });
    } catch (IllegalStateException e) {
      hold(cluster, String.valueOf(e.getMessage()));
    }
  }

  private void save() {
    Map<String, Long> saving = new TreeMap<>(unsavedByOrigin);
    progress.save(saving);
    saving.forEach(unsavedByOrigin::remove);
  }

  private long publish() throws ExecutionException, InterruptedException {
    long start = System.nanoTime();
    Map<Track, Track.Page> pages = new LinkedHashMap<>();
    long bytes = 0;
    for (Iterator<String> names = List.copyOf(due).iterator();
        names.hasNext() && bytes < ROUND_BYTES; ) {
      String name = names.next();
      Track track = requireNonNull(tracks.get(name));
      Track.Page page = pageOf(track);
      if (page == null) {
        due.remove(name);
      } else {
        pages.put(track, page);
        bytes += page.events().stream().mapToLong(event -> event.body().length).sum();
      }
    }
    long count = round.run(pages);
    sent.increment((double) count);
    for (Track track : pages.keySet()) {
      String name = track.target().cluster().name();
      unsavedByOrigin.put(track.target().cluster().origin(), track.publishedSize());
      // To the back, so that a long backlog cannot fill every round.
      due.remove(name);
      if (!track.isDone()) {
        due.add(name);
      }
    }
    return !due.isEmpty() || pages.isEmpty()
        ? 0
        : pace.after(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
  }

  /** Null for a log that must not be published, which must not hold up the others. */
  private Track.@Nullable Page pageOf(Track track) {
    SealedHead head = track.target();
    ClusterHead cluster = head.cluster();
    try {
      SignedCheckpoint known = round.witness().of(cluster.name());
      if (track.signed() == null
          && !track.hasServed(known)
          && Standing.of(head, known, storage.log()) != Standing.WHOLE) {
        onDoubt.accept(cluster.name());
        hold(cluster, "the log does not hold all that has been published of it");
        return null;
      }
      Track.Page page = track.nextPage();
      held.remove(cluster.name());
      return page;
    } catch (IllegalStateException e) {
      hold(cluster, String.valueOf(e.getMessage()));
      return null;
    }
  }

  private void hold(ClusterHead cluster, String why) {
    if (held.put(cluster.name(), why) == null) {
      LOG.error("Cannot publish or sign cluster {}: {}", cluster.name(), why);
    }
  }

  private boolean isBehind() {
    return error == null
        && (!news.isEmpty()
            || tracks.entrySet().stream()
                .anyMatch(
                    track -> track.getValue().lag() > 0 && !held.containsKey(track.getKey())));
  }

  @Override
  public void close() {
    // What was acknowledged last should have its witness before a database is backed up or moved.
    for (long start = System.nanoTime();
        isBehind() && System.nanoTime() - start < DRAIN.toNanos(); ) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Pace.MIN_MILLIS));
    }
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
