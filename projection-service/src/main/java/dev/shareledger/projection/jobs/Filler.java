package dev.shareledger.projection.jobs;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.projection.generation.Appender;
import dev.shareledger.projection.generation.Fold;
import dev.shareledger.projection.generation.Generation;
import dev.shareledger.projection.generation.Generations;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Fills a job's generation from the log. Batches are large, so that most rows begin and end within
 * one and are written once, and the next is read and folded while the database writes this one.
 */
final class Filler {
  // A batch takes about four times its bytes in the heap, and two jobs hold two batches each.
  private static final long BATCH_BYTES =
      Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 64);

  private final LogReader log;
  private final Generations generations;
  private final Appender appender;
  private final ExecutorService readers;
  private final Counter events;

  Filler(DataSource database, ExecutorService readers, MeterRegistry meters) {
    log = new LogReader(database);
    generations = new Generations(database);
    appender = new Appender(generations, database);
    this.readers = readers;
    events = meters.counter("shareledger.jobs.events", "to", "views");
  }

  /**
   * Goes up to a position, or to the log's last whole command. Each batch commits with the job's
   * progress.
   */
  Generation fill(Run run, Generation start, long last) {
    Generation generation = start;
    Future<Fold> ahead = readAhead(start.cluster(), start.position(), start.leaf(), last);
    for (Fold fold = await(ahead); !fold.leaves().isEmpty(); fold = await(ahead)) {
      ahead = readAhead(start.cluster(), fold.last().position(), fold.last().hash(), last);
      generation =
          appender.append(generation, fold, next -> run.progress(next.position() + 1, last + 1));
      events.increment(fold.leaves().size());
    }
    return generation;
  }

  /**
   * Brings a generation to a position that is near, inside the caller's transaction.
   *
   * @throws Generation.MovedException if it does not get there; {@link #fill} will find out why
   */
  Generation finish(Generation start, long last) {
    Generation generation = start;
    while (generation.position() < last) {
      Fold fold = read(start.cluster(), generation.position(), generation.leaf(), last);
      if (fold.leaves().isEmpty()) {
        throw new Generation.MovedException(start);
      }
      generation = generations.advance(start.id(), start.cluster(), fold);
    }
    return generation;
  }

  private Future<Fold> readAhead(int cluster, long position, @Nullable Hash leaf, long last) {
    return readers.submit(() -> read(cluster, position, leaf, last));
  }

  private Fold read(int cluster, long after, @Nullable Hash leafThere, long last) {
    Fold fold = new Fold();
    long position = after;
    Hash leaf = leafThere;
    while (position < last && fold.bytes() < BATCH_BYTES) {
      List<Leaf> page = Leaf.upTo(log.read(cluster, position + 1, leaf), last);
      if (page.isEmpty()) {
        break;
      }
      page.forEach(fold::add);
      position = fold.last().position();
      leaf = fold.last().hash();
    }
    return fold;
  }

  private static Fold await(Future<Fold> ahead) {
    try {
      return ahead.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Run.LostException();
    }
  }
}
