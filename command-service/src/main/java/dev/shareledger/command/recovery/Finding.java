package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Standing;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Heads;
import dev.shareledger.store.log.SealedHead;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison of one log with Kafka has shown.
 *
 * @param published the newest checkpoint that Kafka is known to have
 */
record Finding(Verdict verdict, Heads.Found found, @Nullable SignedCheckpoint published) {
  enum Verdict {
    /** It may take commands. */
    WHOLE,
    /** It may lack events, and Kafka does not answer. */
    UNASKED,
    /** More was published than it holds. */
    BEHIND,
    /** Other events were published at some of its positions. */
    FORKED,
    /** It has been restored, and Kafka cannot say how far it had come. */
    UNWITNESSED
  }

  /**
   * Empty if the cluster has no head row.
   *
   * @throws IllegalStateException if the log is too damaged to tell
   */
  static Optional<Finding> examine(WriterStorage storage, Witness witness, String cluster) {
    // In this order, since a sound log is never behind what was published before it was read.
    boolean asked = witness.ask();
    SignedCheckpoint published = witness.of(cluster);
    return storage
        .heads()
        .find(cluster)
        .map(
            found -> {
              Standing standing = Standing.of(found.head(), published, storage.log());
              Verdict verdict =
                  asked ? judge(found, standing, witness) : guess(found, standing, storage.heads());
              return new Finding(verdict, found, published);
            });
  }

  private static Verdict judge(Heads.Found found, Standing standing, Witness witness) {
    ClusterHead cluster = found.head().cluster();
    if (standing != Standing.WHOLE) {
      return standing == Standing.BEHIND ? Verdict.BEHIND : Verdict.FORKED;
    }
    return !found.moved()
            || cluster.size() == 0
            || witness.vouchesFor(cluster.name(), cluster.origin())
        ? Verdict.WHOLE
        : Verdict.UNWITNESSED;
  }

  /**
   * An empty log may be that of a cluster which is newer than a backup, so the others must speak
   * for it.
   */
  private static Verdict guess(Heads.Found found, Standing standing, Heads heads) {
    boolean unmoved = !found.moved() && (found.head().tree().size() > 0 || heads.areAllSettled());
    return standing == Standing.WHOLE && unmoved ? Verdict.WHOLE : Verdict.UNASKED;
  }

  SealedHead head() {
    return found.head();
  }

  /** The checkpoint that the log falls short of, if that is known. */
  @Nullable SignedCheckpoint goal() {
    return verdict == Verdict.UNWITNESSED ? null : published;
  }

  /** Whether nothing has changed between two findings. */
  boolean isLike(Finding other) {
    return verdict == other.verdict
        && head().equals(other.head())
        && Objects.equals(checkpointOf(published), checkpointOf(other.published));
  }

  private static @Nullable Checkpoint checkpointOf(@Nullable SignedCheckpoint signed) {
    return signed == null ? null : signed.checkpoint();
  }
}
