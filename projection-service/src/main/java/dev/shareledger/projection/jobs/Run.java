package dev.shareledger.projection.jobs;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.projection.generation.Comparison;
import dev.shareledger.projection.generation.Faults;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One replica's hold on a job. Every change is conditional on its token, so a replica that has lost
 * the job, to another or to a cancellation, commits nothing more.
 */
final class Run {
  static final Duration LEASE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofSeconds(2);

  /** The job has been cancelled, or is another replica's now. */
  static final class LostException extends RuntimeException {
    private static final long serialVersionUID = 1;

    LostException() {
      super("the job is no longer this replica's", null, false, false);
    }
  }

  private final JdbcClient sql;
  private final Job job;
  private final String token;
  private @Nullable Runnable onLoss;

  Run(JdbcClient sql, Job job, String token) {
    this.sql = sql;
    this.job = job;
    this.token = token;
  }

  Job job() {
    return job;
  }

  /** Call this last in a step's transaction: it locks the job's row. */
  void progress(long done, long total) {
    require(update("done = ?, total = ?, error = null", done, total));
  }

  void succeed(long total, @Nullable Comparison comparison) {
    require(
        update(
            "state = 'Succeeded', finished_at = clock_timestamp(), done = ?, total = ?, error = null, comparison = ?::json",
            total,
            total,
            comparison == null ? null : LedgerJson.MAPPER.writeValueAsString(comparison)));
  }

  boolean fail(RuntimeException failure) {
    return update(
        "state = 'Failed', finished_at = clock_timestamp(), error = ?, error_position = ?::bigint",
        Faults.describe(failure),
        Faults.position(failure));
  }

  /** Gives the job up, for any replica to go on with after a pause. */
  void postpone(String why) {
    update(
        "owner = null, owner_token = null, lease_until = clock_timestamp() + ? * interval '1 ms', error = ?",
        PAUSE.toMillis(),
        why);
  }

  /** Gives the job up, for any replica to go on with at once. */
  void release() {
    update("owner = null, owner_token = null, lease_until = null");
    interrupt();
  }

  void renew() {
    if (!update("lease_until = clock_timestamp() + ? * interval '1 ms'", LEASE.toMillis())) {
      interrupt();
    }
  }

  /** Says how to cut a long step short. It is not called once it has been replaced. */
  synchronized void onLoss(@Nullable Runnable action) {
    onLoss = action;
  }

  private synchronized void interrupt() {
    if (onLoss != null) {
      onLoss.run();
    }
  }

  private boolean update(String assignments, @Nullable Object... values) {
    JdbcClient.StatementSpec statement =
        sql.sql(
            "update ledger.jobs set "
                + assignments
                + " where id = ?::uuid and owner_token = ?::uuid and state = 'Running'");
    for (Object value : values) {
      statement = statement.param(value);
    }
    return statement.param(job.id()).param(token).update() > 0;
  }

  private static void require(boolean held) {
    if (!held) {
      throw new LostException();
    }
  }
}
