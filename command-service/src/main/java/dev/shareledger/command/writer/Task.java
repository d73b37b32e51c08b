package dev.shareledger.command.writer;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.ledger.tree.Hash;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something that waits for a writer's turn, and whose caller waits for its result. */
sealed interface Task {
  String tenant();

  CompletableFuture<?> result();

  /** A command, or its dry run. */
  record Write(Submission submission, CompletableFuture<Submission.Receipt> result)
      implements Task {
    @Override
    public String tenant() {
      return submission.tenant();
    }

    @Nullable Hash key() {
      return submission.hashes().keyHash();
    }
  }

  /** A look at the state. The reader must return values that never change. */
  record Read<T>(
      String tenant,
      Function<ClusterState, T> reader,
      CompletableFuture<ClusterWriter.Reading<T>> result)
      implements Task {}
}
