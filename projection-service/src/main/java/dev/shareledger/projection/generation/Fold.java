package dev.shareledger.projection.generation;

import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.views.AuditBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Consecutive events and what they do to the tables, worked out before any lock is taken. */
public final class Fold {
  private final List<Leaf> leaves = new ArrayList<>();
  private final AuditBatch batch = new AuditBatch();
  private long bytes;

  public static Fold of(List<Leaf> leaves) {
    Fold fold = new Fold();
    leaves.forEach(fold::add);
    return fold;
  }

  /** Throws {@link StuckException} if a handler does; the fold is of no use after that. */
  public void add(Leaf leaf) {
    try {
      batch.add(leaf.event());
    } catch (RuntimeException e) {
      throw Faults.stuckAt(leaf, e);
    }
    leaves.add(leaf);
    bytes += leaf.bytes();
  }

  public List<Leaf> leaves() {
    return Collections.unmodifiableList(leaves);
  }

  public long bytes() {
    return bytes;
  }

  public Leaf last() {
    return leaves.get(leaves.size() - 1);
  }

  AuditBatch batch() {
    return batch;
  }
}
