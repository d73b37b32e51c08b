package dev.shareledger.projection.generation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.StuckException;
import java.util.List;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Advances a generation, and finds the very event to blame if a fold will not go in. */
public final class Appender {
  private final Generations generations;
  private final TransactionTemplate transaction;

  public Appender(Generations generations, DataSource database) {
    this.generations = generations;
    transaction = new TransactionTemplate(new DataSourceTransactionManager(database));
  }

  /**
   * Commits a fold, or else its commands before the one that fails.
   *
   * @param alongside runs last in the transaction, with the generation as it will be
   * @throws StuckException naming the first event that cannot be written
   */
  public Generation append(Generation generation, Fold fold, Consumer<Generation> alongside) {
    try {
      return commit(generation, fold, alongside);
    } catch (RuntimeException e) {
      if (Faults.willPass(e)) {
        throw e;
      }
      return appendUpToFault(generation, fold.leaves(), alongside, e);
    }
  }

  /** The same for events that have not been folded yet, which may fail too. */
  public Generation append(Generation generation, List<Leaf> leaves) {
    Fold fold;
    try {
      fold = Fold.of(leaves);
    } catch (StuckException e) {
      return appendUpToFault(generation, leaves, unused -> {}, e);
    }
    return append(generation, fold, unused -> {});
  }

  private Generation commit(Generation generation, Fold fold, Consumer<Generation> alongside) {
    return requireNonNull(
        transaction.execute(
            status -> {
              Generation next = generations.advance(generation.id(), generation.cluster(), fold);
              alongside.accept(next);
              return next;
            }));
  }

  /** Bisects, in transactions that are rolled back. */
  private Generation appendUpToFault(
      Generation generation,
      List<Leaf> leaves,
      Consumer<Generation> alongside,
      RuntimeException first) {
    RuntimeException failure = rehearse(generation, leaves);
    if (failure == null) {
      // It was not the events.
      throw first;
    }
    int sound = 0;
    int failing = leaves.size();
    while (failing - sound > 1) {
      int middle = (sound + failing) >>> 1;
      RuntimeException outcome = rehearse(generation, leaves.subList(0, middle));
      if (outcome == null) {
        sound = middle;
      } else {
        failing = middle;
        failure = outcome;
      }
    }
    List<Leaf> before = Leaf.wholeCommands(leaves.subList(0, sound));
    if (!before.isEmpty()) {
      commit(generation, Fold.of(before), alongside);
    }
    throw failure instanceof StuckException stuck
        ? stuck
        : Faults.stuckAt(leaves.get(sound), failure);
  }

  private @Nullable RuntimeException rehearse(Generation generation, List<Leaf> leaves) {
    try {
      transaction.executeWithoutResult(
          status -> {
            status.setRollbackOnly();
            generations.advance(generation.id(), generation.cluster(), Fold.of(leaves));
          });
      return null;
    } catch (RuntimeException e) {
      if (Faults.willPass(e)) {
        throw e;
      }
      return e;
    }
  }
}
