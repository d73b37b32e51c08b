package dev.shareledger.projection.jobs;

import static java.util.Objects.requireNonNull;

import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.Actions;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Starts, cancels and finds jobs. Each change commits with its key and its record for the log. */
public final class Jobs {
  private static final int MAX_RUNNING = 16;

  /** Who asks. A repeat is known by the hashes of its key and of its request. */
  public record Call(Attribution who, @Nullable Hash key, Hash request, boolean dryRun) {}

  /** The job that a call is about, and whether an earlier call with its key did the deed. */
  public record Outcome(Job job, boolean replayed) {}

  private final JdbcClient sql;
  private final Actions actions;
  private final TransactionTemplate transaction;

  public Jobs(DataSource database) {
    sql = JdbcClient.create(database);
    actions = new Actions(database);
    transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
  }

  /** The order is asked for only if the call is no repeat, since the log may have changed since. */
  public Outcome start(ClusterHead cluster, Call call, Supplier<Job.Order> order) {
    return once(cluster, call, () -> insert(cluster, order.get(), call.who()));
  }

  /** Leaves a job that has ended as it is. */
  public Outcome cancel(ClusterHead cluster, Call call, String id) {
    return once(
        cluster,
        call,
        () -> {
          Job job = get(cluster, id);
          int changed =
              sql.sql(
                      """
                      update ledger.jobs set state = 'Cancelled', finished_at = clock_timestamp(), error = null, owner_token = null
                      where id = ?::uuid and state = 'Running'
                      """)
                  .param(job.id())
                  .update();
          if (changed > 0) {
            actions.add(
                cluster.id(),
                "CancelJob",
                Map.of("job", job.id(), "kind", job.kind().toString()),
                call.who());
          }
          return get(cluster, id);
        });
  }

  public Job get(ClusterHead cluster, String id) {
    Optional<Job> job =
        id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
            ? sql.sql(Job.SELECT + "j.id = ?::uuid and cluster_id = ?")
                .params(id, cluster.id())
                .query((row, n) -> Job.of(row, true))
                .optional()
            : Optional.empty();
    return job.orElseThrow(
        () ->
            Problem.notFound(
                "Cluster "
                    + Problem.quoted(cluster.name())
                    + " has no job "
                    + Problem.quoted(id)
                    + "."));
  }

  /** Newest first, from those with a number below {@code before}. */
  public List<Job> list(ClusterHead cluster, long before, int limit) {
    return sql.sql(Job.SELECT + "cluster_id = ? and number < ? order by number desc limit ?")
        .params(cluster.id(), before, limit)
        .query((row, n) -> Job.of(row, false))
        .list();
  }

  private Outcome once(ClusterHead cluster, Call call, Supplier<Job> deed) {
    Hash key = call.key();
    return requireNonNull(
        transaction.execute(
            status -> {
              // A repeat waits here for the first call, on whichever replica that is.
              sql.sql("select pg_advisory_xact_lock(hashtext('shareledger jobs'), ?)")
                  .param(cluster.id())
                  .query()
                  .listOfRows();
              Optional<String> earlier =
                  key == null ? Optional.empty() : earlier(cluster, key, call.request());
              if (earlier.isPresent()) {
                return new Outcome(get(cluster, earlier.get()), true);
              }
              Job job = deed.get();
              if (call.dryRun()) {
                status.setRollbackOnly();
              } else if (key != null) {
                sql.sql(
                        "insert into ledger.job_keys (key_hash, cluster_id, request_hash, job) values (?, ?, ?, ?::uuid)")
                    .params(key.toBytes(), cluster.id(), call.request().toBytes(), job.id())
                    .update();
              }
              return new Outcome(job, false);
            }));
  }

  private Optional<String> earlier(ClusterHead cluster, Hash key, Hash request) {
    return sql.sql(
            "select job, request_hash from ledger.job_keys where key_hash = ? and cluster_id = ?")
        .params(key.toBytes(), cluster.id())
        .query(
            (row, n) -> {
              if (!request.equals(Hash.fromBytes(row.getBytes(2)))) {
                throw new Problem(
                    422,
                    "IdempotencyKeyReused",
                    "This Idempotency-Key has been used for another request. Send a new one.");
              }
              return row.getString(1);
            })
        .optional();
  }

  private Job insert(ClusterHead cluster, Job.Order order, Attribution who) {
    long running =
        sql.sql("select count(*) from ledger.jobs where state = 'Running' and cluster_id = ?")
            .param(cluster.id())
            .query(Long.class)
            .single();
    if (running >= MAX_RUNNING) {
      throw Problem.overloaded(
          "Cluster "
              + Problem.quoted(cluster.name())
              + " has "
              + MAX_RUNNING
              + " unfinished jobs, which is the limit. Wait for one, or cancel it.");
    }
    String id =
        sql.sql(
                """
                insert into ledger.jobs (cluster_id, kind, total, from_position, topic, actor, on_behalf_of, reason, reference)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?) returning id::text
                """)
            .params(cluster.id(), order.kind().toString(), order.total(), order.from())
            .param(order.topic())
            .param(who.actor())
            .param(who.onBehalfOf())
            .param(who.reason())
            .param(who.reference())
            .query(String.class)
            .single();
    String topic = order.topic();
    Map<String, String> details =
        topic == null
            ? Map.of("job", id, "projection", LiveView.PROJECTION)
            : Map.of(
                "job",
                id,
                "topic",
                topic,
                "from",
                Long.toString(order.from()),
                "to",
                Long.toString(order.from() + order.total() - 1));
    actions.add(cluster.id(), order.kind().toString(), details, who);
    return get(cluster, id);
  }
}
