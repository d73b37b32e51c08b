package dev.shareledger.command.witness;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.SealedHead;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a log stands to the newest checkpoint that has been published of it. */
public enum Standing {
  /** It holds all that was published. */
  WHOLE,
  /** More was published, which may yet follow on from it. */
  BEHIND,
  /** Other events were published at some of its positions. */
  FORKED;

  /**
   * Compares them.
   *
   * @throws IllegalStateException if the stored hashes are too damaged to tell
   */
  public static Standing of(SealedHead head, @Nullable SignedCheckpoint published, EventLog log) {
    Checkpoint own = head.checkpoint();
    if (published == null) {
      return WHOLE;
    }
    Checkpoint known = published.checkpoint();
    if (own.size() == 0 || isAhead(known, own.origin(), own.size())) {
      return BEHIND;
    }
    if (!known.origin().equals(own.origin())) {
      return Origins.rank(own.origin()) > Origins.rank(known.origin()) ? WHOLE : FORKED;
    }
    return holds(head, known, log) ? WHOLE : FORKED;
  }

  /** Whether a checkpoint is of a later state than this origin and size. */
  public static boolean isAhead(Checkpoint checkpoint, String origin, long size) {
    return checkpoint.origin().equals(origin)
        ? checkpoint.size() > size
        : Origins.rank(checkpoint.origin()) > Origins.rank(origin);
  }

  /** Whether a log starts with a checkpoint's events. */
  public static boolean holds(SealedHead head, Checkpoint start, EventLog log) {
    Checkpoint own = head.checkpoint();
    if (start.size() >= own.size()) {
      return start.root().equals(own.root());
    }
    Prover prover = log.prover(head.cluster().id());
    List<Hash> proof = prover.consistency(start.size(), own.size());
    if (Proofs.isConsistent(start, own, proof)) {
      return true;
    }
    if (Proofs.isConsistent(Checkpoint.of(own.origin(), prover.head(start.size())), own, proof)) {
      return false;
    }
    throw new IllegalStateException(
        "the hashes that are stored with the events do not lead to the head");
  }
}
