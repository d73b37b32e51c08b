package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.proof.Checkpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What checking a log against a checkpoint has found.
 *
 * @param events how many were read
 * @param faults by position; empty if the log is sound
 * @param complete whether it is proved that no other event differs from what was signed
 * @param capacity null if the events are not the signed ones, or cannot all be read
 * @param earlierMatched how many of the other checkpoints describe this log
 * @param superseded checkpoints of an ended origin that cover events which the log no longer has
 */
public record Verdict(
    long events,
    List<Fault> faults,
    boolean complete,
    @Nullable Capacity capacity,
    List<OriginChange> originChanges,
    long earlierMatched,
    List<Checkpoint> superseded) {
  /** The most faults of one sort that are spelled out. */
  public static final int MAX_FAULTS = 100;

  public boolean isSound() {
    return faults.isEmpty();
  }

  /** Events that raised a charge, how many of them exceeded capacity, and the first of those. */
  public record Grants(long count, long excesses, List<Fault> first) {}

  /**
   * The fold of the charges.
   *
   * @param foreign grants that were adopted or observed, for which the ledger does not answer
   * @param unknownCharges charges on kinds of resource that this release does not know
   */
  public record Capacity(Grants decided, Grants foreign, long unknownCharges) {}

  /** The event with which the log went on under a new origin. */
  public record OriginChange(Envelope envelope, OriginChanged change) {
    public long position() {
      return envelope.stamp().position();
    }

    /** How many events had been published under the old origin and are gone. */
    public long lost() {
      return Math.max(0, requireNonNullElse(change.publishedSize(), 0L) - position());
    }
  }
}
