package dev.shareledger.ledger.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The right edge of a Merkle tree: enough to extend it and to compute its root.
 *
 * @param peaks the roots of its complete subtrees, largest first; one for each bit set in the size
 * @param lastLeaf null only while it is empty
 */
public record TreeHead(long size, List<Hash> peaks, @Nullable Hash lastLeaf) {
  public static final TreeHead EMPTY = new TreeHead(0, List.of(), null);

  public TreeHead {
    peaks = List.copyOf(peaks);
    if (size < 0 || peaks.size() != Long.bitCount(size) || (lastLeaf == null) != (size == 0)) {
      throw new IllegalArgumentException(peaks.size() + " subtrees do not make a tree of " + size);
    }
  }

  /**
   * A tree with one more leaf.
   *
   * @param completed the leaf's hash, then the root of each subtree that it completes, smallest
   *     first. Kept with the event, these let a proof read one row for each of its hashes.
   */
  public record Extension(TreeHead head, byte[] completed) {}

  public Extension append(byte[] event) {
    Hash leaf = Hash.ofLeaf(event);
    List<Hash> edge = new ArrayList<>(peaks);
    List<Hash> completed = new ArrayList<>(List.of(leaf));
    Hash top = leaf;
    for (long rest = size; (rest & 1) == 1; rest >>= 1) {
      top = Hash.ofNode(edge.remove(edge.size() - 1), top);
      completed.add(top);
    }
    edge.add(top);
    return new Extension(new TreeHead(size + 1, edge, leaf), Hash.join(completed));
  }

  public Hash root() {
    if (peaks.isEmpty()) {
      return Hash.of();
    }
    Hash root = peaks.get(peaks.size() - 1);
    for (int i = peaks.size() - 2; i >= 0; i--) {
      root = Hash.ofNode(peaks.get(i), root);
    }
    return root;
  }

  /** The peaks, then the last leaf. */
  public byte[] toBytes() {
    List<Hash> all = new ArrayList<>(peaks);
    if (lastLeaf != null) {
      all.add(lastLeaf);
    }
    return Hash.join(all);
  }

  public static TreeHead fromBytes(long size, byte[] bytes) {
    if (bytes.length % Hash.BYTES != 0) {
      throw new IllegalArgumentException(bytes.length + " bytes are not a whole number of hashes");
    }
    List<Hash> all = new ArrayList<>();
    for (int at = 0; at < bytes.length; at += Hash.BYTES) {
      all.add(Hash.fromBytes(Arrays.copyOfRange(bytes, at, at + Hash.BYTES)));
    }
    Hash lastLeaf = all.isEmpty() ? null : all.remove(all.size() - 1);
    return new TreeHead(size, all, lastLeaf);
  }
}
