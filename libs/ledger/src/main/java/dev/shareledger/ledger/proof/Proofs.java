package dev.shareledger.ledger.proof;

import dev.shareledger.ledger.tree.Hash;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks RFC 6962 proofs, whoever made them. */
public final class Proofs {
  private Proofs() {}

  /** Whether a checkpoint's tree has this leaf at this position. */
  public static boolean includes(Checkpoint tree, long position, Hash leaf, List<Hash> path) {
    return position >= 0
        && position < tree.size()
        && tree.root().equals(climb(position, tree.size() - 1, leaf, path).whole());
  }

  /** Whether the older tree is the start of the newer. Their origins are not compared. */
  public static boolean isConsistent(Checkpoint older, Checkpoint newer, List<Hash> proof) {
    if (older.size() == 0 || older.size() >= newer.size()) {
      Hash expected = older.size() == 0 ? Hash.of() : newer.root();
      return proof.isEmpty()
          && older.size() <= newer.size()
          && older.root().equals(expected)
          && (newer.size() > 0 || newer.root().equals(expected));
    }
    // The climb starts at the older tree's last peak, which a proof leaves out if it is the root.
    boolean complete = Long.bitCount(older.size()) == 1;
    if (!complete && proof.isEmpty()) {
      return false;
    }
    int level = Long.numberOfTrailingZeros(older.size());
    Roots roots =
        climb(
            (older.size() - 1) >> level,
            (newer.size() - 1) >> level,
            complete ? older.root() : proof.get(0),
            complete ? proof : proof.subList(1, proof.size()));
    return older.root().equals(roots.left()) && newer.root().equals(roots.whole());
  }

  /** The root of the whole tree, and of the tree that ends with the node; null for a bad path. */
  private record Roots(@Nullable Hash whole, @Nullable Hash left) {}

  private static Roots climb(long index, long lastIndex, Hash node, List<Hash> path) {
    Hash whole = node;
    Hash left = node;
    Iterator<Hash> siblings = path.iterator();
    for (long at = index, last = lastIndex; last > 0; at >>= 1, last >>= 1) {
      boolean onRight = (at & 1) == 1;
      // The last node of an odd row has no sibling, and moves up as it is.
      if (onRight || at < last) {
        if (!siblings.hasNext()) {
          return new Roots(null, null);
        }
        Hash sibling = siblings.next();
        whole = onRight ? Hash.ofNode(sibling, whole) : Hash.ofNode(whole, sibling);
        left = onRight ? Hash.ofNode(sibling, left) : left;
      }
    }
    return siblings.hasNext() ? new Roots(null, null) : new Roots(whole, left);
  }
}
