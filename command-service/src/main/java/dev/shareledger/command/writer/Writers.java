package dev.shareledger.command.writer;

import dev.shareledger.command.witness.Origins;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.Leases;
import dev.shareledger.web.Threads;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * This replica's writers, each made at its cluster's first request, and the chores that keep them
 * going.
 */
public final class Writers implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Writers.class);
  // Together these stay below the pool's connections.
  private static final int DECIDERS = 6;
  private static final int COMMITTERS = 6;
  private static final int RENEWALS_IN_LEASE = 4;
  private static final Duration PURGE_PAUSE = Duration.ofMinutes(1);

  private final Map<String, ClusterWriter> writers = new ConcurrentHashMap<>();
  private final ScheduledExecutorService chores =
      Executors.newScheduledThreadPool(3, Threads.named("writer-chores"));
  private final ExecutorService committers =
      Executors.newFixedThreadPool(COMMITTERS, Threads.named("commit"));
  private final Workshop shop;
  private final WriterStorage storage;

  public Writers(
      WriterStorage storage,
      SelectorEngine selectors,
      Guard guard,
      Clock clock,
      BudgetSettings budgets,
      MeterRegistry meters) {
    this.storage = storage;
    ExecutorService deciders = Executors.newFixedThreadPool(DECIDERS, Threads.named("decide"));
    // Its tasks only hand work to a pool, and must run even while every decider is busy.
    Carpool.Watch watch =
        new Carpool.Watch(
            System::nanoTime,
            (delay, task) ->
                CompletableFuture.delayedExecutor(
                        delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(task));
    this.shop =
        new Workshop(
            storage,
            selectors,
            guard,
            clock,
            new WriterMetrics(meters),
            deciders,
            new SharedLookups(storage.keys(), deciders, watch),
            new SharedCommits(storage.appender(), committers, watch),
            Executors.newSingleThreadExecutor(Threads.named("snapshot")),
            new Outages(),
            new Doorbells(Runtime.getRuntime().maxMemory()),
            budgets,
            System::nanoTime,
            () -> UUID.randomUUID().toString(),
            (delay, task) ->
                CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, deciders)
                    .execute(task));
    // Otherwise the first request after a recovery would fail, on the state from before it.
    guard.onMended(
        cluster -> Optional.ofNullable(writers.get(cluster)).ifPresent(ClusterWriter::drop));
    Duration retention = storage.settings().idempotencyRetention();
    Threads.repeat(
        chores,
        storage.settings().lease().dividedBy(RENEWALS_IN_LEASE),
        "renew leases",
        () -> storage.leases().renew(leases()));
    Threads.repeat(
        chores,
        Collections.min(List.of(PURGE_PAUSE, retention)),
        "purge idempotency keys",
        () -> storage.keys().purge(retention));
    Threads.repeat(
        chores, Alarms.PAUSE, "wake writers for their chores", new Alarms(shop, this::of)::ring);
    registerGauges(meters);
  }

  private void registerGauges(MeterRegistry meters) {
    String here = ", in the clusters whose leases this replica holds";
    gauge(
        meters, "queue.waiting", "Claims that wait for room" + here, ClusterWriter::waitingClaims);
    gauge(meters, "pods.waiting", "Pods that wait for a node" + here, ClusterWriter::waitingPods);
    gauge(
        meters,
        "pods.waiting.volumes",
        "Pods that wait for a volume or its slot" + here,
        writer -> Optional.ofNullable(writer.volumes()).map(VolumeMeter::waiting).orElse(0));
    Threads.repeat(
        chores,
        LimitAges.PAUSE,
        "list the volume limits",
        new LimitAges(meters, writers, shop::now)::refresh);
    gauge(
        meters,
        "shares.unknown",
        "Shares on lost nodes" + here,
        writer -> writer.levels().unknownShares());
    gauge(
        meters,
        "nodes.lost",
        "Nodes that are lost and not fenced" + here,
        writer -> writer.levels().lostNodes());
    gauge(
        meters,
        "reclaiming.halted",
        "Clusters of this replica in which automatic freeing waits for an operator",
        writer -> writer.levels().halted());
    gauge(
        meters,
        "clusters.owned",
        "Clusters whose leases this replica holds",
        writer -> writer.lease() == null ? 0 : 1);
    gauge(
        meters,
        "writer.waiting",
        "Requests that wait for a decision or its commit",
        ClusterWriter::waiting);
    Gauge.builder("shareledger.assignments.waiting", shop.doorbells()::waiting)
        .description("Long polls that are open")
        .register(meters);
  }

  private void gauge(
      MeterRegistry meters, String name, String description, ToIntFunction<ClusterWriter> each) {
    Gauge.builder("shareledger." + name, () -> writers.values().stream().mapToInt(each).sum())
        .description(description)
        .register(meters);
  }

  /**
   * Whether this replica takes itself to hold a cluster's lease. Only a commit can tell for sure.
   */
  public boolean owns(String cluster) {
    ClusterWriter writer = writers.get(cluster);
    return writer != null && writer.lease() != null;
  }

  public Doorbells doorbells() {
    return shop.doorbells();
  }

  /** The time by which commands are decided. */
  public Instant now() {
    return shop.now();
  }

  public static Problem notOwner() {
    return new Problem(
        503,
        "NotOwner",
        "Another replica owns this cluster. Try again; the request is then passed on, if that replica has an address.");
  }

  public static Problem damaged(Throwable cause) {
    return new Problem(
        503, "LogDamaged", "The cluster cannot be loaded: " + cause.getMessage() + ".");
  }

  /** Throws a problem if there is no such cluster. */
  public ClusterWriter of(String cluster) {
    return find(cluster).orElseThrow(() -> Problem.noCluster(cluster));
  }

  public Optional<ClusterWriter> find(String cluster) {
    // Here, and not on the writer's turn only, since one that is being brought back may have no
    // events.
    shop.guard().requireIdle(cluster);
    ClusterWriter known = writers.get(cluster);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<ClusterHead> head = storage.log().head(cluster);
    if (head.isEmpty()) {
      // It may be newer than a restored backup, and its callers must not be told that it is gone.
      shop.guard().requireWhole(cluster);
      head = storage.log().head(cluster);
    }
    return head.map(found -> writerOf(cluster, found.origin()));
  }

  /** The writer of a cluster that may have no events yet. */
  public ClusterWriter prepare(String cluster) {
    return writerOf(cluster, prepareHead(storage, cluster));
  }

  /** Makes sure that a cluster has a head row, and returns its origin. */
  public static String prepareHead(WriterStorage storage, String cluster) {
    return storage
        .leases()
        .prepare(cluster, Origins.first(storage.settings().origin(), cluster))
        .orElseThrow(
            () ->
                Problem.invalid(
                    "cluster",
                    Problem.quoted(cluster)
                        + " would pass the limit of "
                        + Leases.MAX_CLUSTERS
                        + " clusters"));
  }

  /** Decides a command as if on a cluster without events, and records nothing. */
  public Outcome rehearseOnEmpty(Command command) {
    return Decider.decide(new ClusterState(), command, shop.newContext()).outcome();
  }

  private ClusterWriter writerOf(String cluster, String origin) {
    return writers.computeIfAbsent(cluster, name -> new ClusterWriter(shop, name, origin));
  }

  private List<Lease> leases() {
    return writers.values().stream().map(ClusterWriter::lease).filter(Objects::nonNull).toList();
  }

  @Override
  public void close() {
    List.of(chores, shop.deciders(), committers, shop.snapshotter()).forEach(Threads::stop);
    try {
      storage.leases().surrender(leases());
    } catch (DataAccessException e) {
      LOG.warn("Cannot give up the leases, so they will run out: {}", e.getMessage());
    }
  }
}
