package dev.shareledger.projection.jobs;

import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.projection.generation.Generation;
import dev.shareledger.projection.generation.Generations;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Fills a new generation beside the live one, and swaps them once it has come at least as far. */
final class Rebuild {
  /** The live views stand still while the last events are taken, so those must be few. */
  static final int NEAR_EVENTS = 1_000;

  private final Filler filler;
  private final LogReader log;
  private final Generations generations;
  private final TransactionTemplate transaction;
  private final Consumer<String> onSwap;

  Rebuild(DataSource database, Filler filler, Consumer<String> onSwap) {
    this.filler = filler;
    log = new LogReader(database);
    generations = new Generations(database);
    transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
    this.onSwap = onSwap;
  }

  void run(Run run) {
    int cluster = run.job().clusterId();
    Generation next = generations.ofJob(cluster, run.job().id());
    long before;
    do {
      before = next.position();
      next = filler.fill(run, next, log.tree(cluster).size() - 1);
    } while (next.position() - before > NEAR_EVENTS);
    swap(run, next);
    onSwap.accept(run.job().cluster());
  }

  private void swap(Run run, Generation near) {
    transaction.executeWithoutResult(
        status -> {
          // Were the live generation replaced while this waits for its lock, none would be found.
          generations.beginLive(near.cluster());
          Generation live =
              generations
                  .lockLive(near.cluster())
                  .orElseThrow(() -> new Generation.MovedException(near));
          Generation next = filler.finish(near, live.position());
          generations.promote(next);
          run.succeed(next.position() + 1, null);
        });
  }
}
