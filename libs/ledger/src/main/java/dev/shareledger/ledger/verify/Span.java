package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.tree.Hash;
import java.util.ArrayList;
import java.util.List;

/**
 * The hashes of neighbouring leaves, folded into as few complete subtrees as their place allows.
 */
final class Span {
  private record Node(long start, int level, Hash hash) {}

  private final List<Node> nodes = new ArrayList<>();

  void add(long position, Hash leaf) {
    add(new Node(position, 0, leaf));
  }

  void add(Span next) {
    next.nodes.forEach(this::add);
  }

  private void add(Node node) {
    Node top = node;
    while (!nodes.isEmpty()
        && nodes.get(nodes.size() - 1).level() == top.level()
        && (top.start() >> top.level() & 1) == 1) {
      Node left = nodes.remove(nodes.size() - 1);
      top = new Node(left.start(), top.level() + 1, Hash.ofNode(left.hash(), top.hash()));
    }
    nodes.add(top);
  }

  /** The root of a span that starts at position 0. */
  Hash root() {
    if (nodes.isEmpty()) {
      return Hash.of();
    }
    Hash root = nodes.get(nodes.size() - 1).hash();
    for (int i = nodes.size() - 2; i >= 0; i--) {
      root = Hash.ofNode(nodes.get(i).hash(), root);
    }
    return root;
  }
}
