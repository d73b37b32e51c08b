package dev.shareledger.ledger.proof;

import dev.shareledger.ledger.tree.Hash;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A complete subtree, which is known for good once its last leaf is.
 *
 * @param level it has 2 to this power leaves
 */
public record Subtree(long lastLeaf, int level) {
  /** Where the hashes of complete subtrees are kept. */
  @FunctionalInterface
  public interface Source {
    /** Returns all of them, or throws. */
    Map<Subtree, Hash> read(Set<Subtree> wanted);
  }

  /**
   * The complete subtrees that make up a node over the leaves {@code [from, to)}, largest first.
   */
  public static List<Subtree> covering(long from, long to) {
    List<Subtree> parts = new ArrayList<>();
    for (long at = from; at < to; ) {
      long leaves = Long.highestOneBit(to - at);
      at += leaves;
      parts.add(new Subtree(at - 1, Long.numberOfTrailingZeros(leaves)));
    }
    return parts;
  }
}
