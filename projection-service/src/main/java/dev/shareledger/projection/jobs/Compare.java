package dev.shareledger.projection.jobs;

import static java.util.Objects.requireNonNull;

import dev.shareledger.projection.generation.Comparer;
import dev.shareledger.projection.generation.Comparison;
import dev.shareledger.projection.generation.Generation;
import dev.shareledger.projection.generation.Generations;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Fills a generation as a rebuild does, but only to compare the live one with it. */
final class Compare {

  private static final Duration STATEMENT_LIMIT = Duration.ofHours(2);

  private final DataSource database;
  private final JdbcClient sql;
  private final Filler filler;
  private final Generations generations;
  private final Comparer comparer;
  private final TransactionTemplate snapshot;
  private final Counter differing;

  Compare(DataSource database, Filler filler, MeterRegistry meters) {
    this.database = database;
    sql = JdbcClient.create(database);
    this.filler = filler;
    generations = new Generations(database);
    comparer = new Comparer(database);
    snapshot = new TransactionTemplate(new DataSourceTransactionManager(database));
    snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    differing = meters.counter("shareledger.jobs.differing");
  }

  void run(Run run) {
    Generation copy = generations.ofJob(run.job().clusterId(), run.job().id());
    if (live(copy).position() < copy.position()) {
      // The live views are being made again, and a generation cannot go back.
      generations.withdraw(copy);
      copy = generations.ofJob(copy.cluster(), run.job().id());
    }
    long before;
    do {
      before = copy.position();
      copy = filler.fill(run, copy, live(copy).position());
    } while (copy.position() - before > Rebuild.NEAR_EVENTS);
    Comparison comparison = compare(run, copy);
    run.succeed(comparison.position() + 1, comparison);
    if (!comparison.identical()) {
      differing.increment();
    }
  }

  /** The live generation moves on meanwhile, but not within this snapshot. */
  private Comparison compare(Run run, Generation near) {
    return requireNonNull(
        snapshot.execute(
            status -> {
              status.setRollbackOnly();
              Generation live = live(near);
              if (live.position() < near.position()) {
                throw new Generation.MovedException(live);
              }
              Generation copy = filler.finish(near, live.position());
              try {
                DataSourceUtils.getConnection(database)
                    .setNetworkTimeout(Runnable::run, (int) STATEMENT_LIMIT.toMillis());
                int backend = sql.sql("select pg_backend_pid()").query(Integer.class).single();
                run.onLoss(
                    () ->
                        sql.sql("select pg_cancel_backend(?)").param(backend).query().listOfRows());
                return comparer.compare(live, copy);
              } catch (SQLException e) {
                throw new IllegalStateException(e);
              } finally {
                run.onLoss(null);
              }
            }));
  }

  private Generation live(Generation copy) {
    return generations.live(copy.cluster()).orElseThrow(() -> new Generation.MovedException(copy));
  }
}
