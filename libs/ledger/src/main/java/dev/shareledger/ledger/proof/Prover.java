package dev.shareledger.ledger.proof;

import static java.util.Objects.requireNonNull;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes RFC 6962 proofs. Each reads its source once, for O(log n) subtrees. */
public final class Prover {
  private record Node(long from, long to) {}

  private final Subtree.Source source;

  public Prover(Subtree.Source source) {
    this.source = source;
  }

  /** The path from one leaf to the root of the first {@code size}. */
  public List<Hash> inclusion(long position, long size) {
    return inclusions(List.of(position), size).get(0);
  }

  /** A path for each position, from a single read. */
  public List<List<Hash>> inclusions(List<Long> positions, long size) {
    return hash(positions.stream().map(position -> path(position, size)).toList());
  }

  private static List<Node> path(long position, long size) {
    if (position < 0 || position >= size) {
      throw new IllegalArgumentException("a tree of " + size + " has no leaf " + position);
    }
    Deque<Node> path = new ArrayDeque<>();
    long from = 0;
    long to = size;
    while (to - from > 1) {
      long split = from + Long.highestOneBit(to - from - 1);
      if (position < split) {
        path.push(new Node(split, to));
        to = split;
      } else {
        path.push(new Node(from, split));
        from = split;
      }
    }
    return List.copyOf(path);
  }

  /** Shows that the smaller tree is the start of the larger. Empty if it is empty, or the same. */
  public List<Hash> consistency(long smaller, long larger) {
    if (smaller < 0 || smaller > larger) {
      throw new IllegalArgumentException("a tree of " + smaller + " does not grow to " + larger);
    }
    Deque<Node> path = new ArrayDeque<>();
    long from = 0;
    long to = larger;
    while (smaller > 0 && to != smaller) {
      long split = from + Long.highestOneBit(to - from - 1);
      if (smaller <= split) {
        path.push(new Node(split, to));
        to = split;
      } else {
        path.push(new Node(from, split));
        from = split;
      }
    }
    if (from > 0) {
      path.push(new Node(from, to));
    }
    return hash(List.of(List.copyOf(path))).get(0);
  }

  /** The tree of the first {@code size} leaves. It is as trustworthy as the source. */
  public TreeHead head(long size) {
    if (size == 0) {
      return TreeHead.EMPTY;
    }
    List<Subtree> peaks = Subtree.covering(0, size);
    Subtree leaf = new Subtree(size - 1, 0);
    Set<Subtree> wanted = new HashSet<>(peaks);
    wanted.add(leaf);
    Map<Subtree, Hash> found = source.read(wanted);
    return new TreeHead(
        size,
        peaks.stream().map(peak -> requireNonNull(found.get(peak))).toList(),
        found.get(leaf));
  }

  private List<List<Hash>> hash(List<List<Node>> paths) {
    Set<Subtree> wanted = new HashSet<>();
    paths.forEach(path -> path.forEach(node -> wanted.addAll(parts(node))));
    Map<Subtree, Hash> found = source.read(wanted);
    return paths.stream()
        .map(path -> path.stream().map(node -> root(node, found)).toList())
        .toList();
  }

  private static List<Subtree> parts(Node node) {
    return Subtree.covering(node.from(), node.to());
  }

  private static Hash root(Node node, Map<Subtree, Hash> found) {
    List<Subtree> parts = parts(node);
    Hash root = requireNonNull(found.get(parts.get(parts.size() - 1)));
    for (int i = parts.size() - 2; i >= 0; i--) {
      root = Hash.ofNode(requireNonNull(found.get(parts.get(i))), root);
    }
    return root;
  }
}
