package dev.shareledger.projection.jobs;

import static java.util.Objects.requireNonNull;

import dev.shareledger.projection.generation.Faults;
import dev.shareledger.projection.generation.Sweeper;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Claims jobs, runs a few at a time, and clears up after them. */
public final class JobRunner implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
  private static final int AT_ONCE = 2;
  private static final Duration TICK = Duration.ofMillis(500);
  private static final Duration SWEEP = Duration.ofSeconds(2);
  private static final Duration PURGE = Duration.ofHours(1);
  private static final Duration KEPT = Duration.ofDays(30);

  // A cluster's jobs of one kind take turns. A replica that restarts under its name does not wait.
  private static final String CLAIM =
      """
      update ledger.jobs set owner = :replica, owner_token = :token::uuid,
        lease_until = clock_timestamp() + :lease * interval '1 ms'
      where id = (
        select id from ledger.jobs j
        where state = 'Running' and id::text <> all(:held)
          and (lease_until is null or lease_until < clock_timestamp() or owner = :replica)
          and not exists (select from ledger.jobs earlier where earlier.state = 'Running'
            and earlier.cluster_id = j.cluster_id and earlier.kind = j.kind and earlier.number < j.number)
        order by number limit 1 for update skip locked)
      returning *, (select name from ledger.clusters c where c.id = cluster_id) as name
      """;

  private final JdbcClient sql;
  private final String replica;
  private final MeterRegistry meters;
  private final Map<Job.Kind, Consumer<Run>> work;
  private final Map<String, Run> held = new ConcurrentHashMap<>();
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("job-ticker"));
  private final ScheduledExecutorService cleaner =
      Executors.newSingleThreadScheduledExecutor(Threads.named("job-cleaner"));
  private final ExecutorService workers =
      Executors.newFixedThreadPool(AT_ONCE, Threads.named("job"));
  private final ExecutorService readers =
      Executors.newFixedThreadPool(AT_ONCE, Threads.named("job-reader"));

  /** {@code onSwap} is told the name of each cluster that has got new views. */
  public JobRunner(
      DataSource database,
      EventTopic topic,
      String replica,
      Consumer<String> onSwap,
      MeterRegistry meters) {
    sql = JdbcClient.create(database);
    this.replica = replica;
    this.meters = meters;
    Filler filler = new Filler(database, readers, meters);
    work =
        Map.of(
            Job.Kind.REBUILD, new Rebuild(database, filler, onSwap)::run,
            Job.Kind.COMPARE, new Compare(database, filler, meters)::run,
            Job.Kind.REPUBLISH, new Republish(database, topic, meters)::run);
    for (Job.Kind kind : Job.Kind.values()) {
      ended(kind, Job.State.SUCCEEDED);
      ended(kind, Job.State.FAILED);
    }
    Gauge.builder("shareledger.jobs.running", held::size)
        .description("Jobs that this replica is working on")
        .register(meters);
    Threads.repeat(ticker, TICK, "look after the jobs", this::tick);
    Threads.repeat(cleaner, SWEEP, "delete old views", new Sweeper(database)::sweep);
    Threads.repeat(cleaner, PURGE, "delete old jobs", this::purge);
  }

  private Counter ended(Job.Kind kind, Job.State state) {
    return meters.counter(
        "shareledger.jobs.ended", "kind", kind.toString(), "state", state.toString());
  }

  /** Looks for work now, and not at the next tick. */
  public void wake() {
    try {
      ticker.execute(this::claimQuietly);
    } catch (RejectedExecutionException closing) {
      LOG.debug("Another replica, or the next start, takes the job");
    }
  }

  private void claimQuietly() {
    try {
      claim();
    } catch (RuntimeException e) {
      LOG.debug("The next tick tries again, and reports this", e);
    }
  }

  private void tick() {
    held.values().forEach(Run::renew);
    claim();
  }

  private void claim() {
    while (held.size() < AT_ONCE) {
      String token = UUID.randomUUID().toString();
      Optional<Job> job =
          sql.sql(CLAIM)
              .param("replica", replica)
              .param("token", token)
              .param("lease", Run.LEASE.toMillis())
              .param("held", held.keySet().toArray(String[]::new))
              .query((row, n) -> Job.of(row, false))
              .optional();
      if (job.isEmpty()) {
        return;
      }
      Run run = new Run(sql, job.get(), token);
      held.put(run.job().id(), run);
      workers.execute(() -> perform(run));
    }
  }

  private void perform(Run run) {
    Job job = run.job();
    try {
      requireNonNull(work.get(job.kind())).accept(run);
      ended(job.kind(), Job.State.SUCCEEDED).increment();
      held.remove(job.id(), run);
      wake();
    } catch (RuntimeException e) {
      settle(run, e);
    } finally {
      held.remove(job.id(), run);
    }
  }

  private void settle(Run run, RuntimeException failure) {
    Job job = run.job();
    if (failure instanceof Run.LostException || ticker.isShutdown()) {
      return;
    }
    try {
      if (Faults.willPass(failure) || failure instanceof RetriableException) {
        run.postpone(
            (failure instanceof RetriableException ? "Kafka: " : "") + Faults.describe(failure));
      } else if (run.fail(failure)) {
        ended(job.kind(), Job.State.FAILED).increment();
        LOG.error(
            "{} job {} of cluster {} has failed", job.kind(), job.id(), job.cluster(), failure);
      }
    } catch (RuntimeException e) {
      LOG.warn("Job {} will go on once the database answers: {}", job.id(), Faults.describe(e));
    }
  }

  private void purge() {
    sql.sql("delete from ledger.jobs where finished_at < now() - ? * interval '1 day'")
        .param(KEPT.toDays())
        .update();
  }

  @Override
  public void close() {
    Threads.stop(ticker);
    try {
      held.values().forEach(Run::release);
    } catch (RuntimeException e) {
      LOG.warn("Other replicas must wait for this one's jobs: {}", Faults.describe(e));
    }
    Stream.of(cleaner, workers, readers).forEach(Threads::stop);
  }
}
