package dev.shareledger.benchmark;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The nodes that heartbeat, and whose turn it is. */
final class WatchedNodes {
  /** Sorts after the other nodes' names, so a claim for any node does not come here. */
  static final String PREFIX = "watched-";

  record Node(String name, String token) {}

  private final List<Node> nodes;
  private final Set<String> heard = new HashSet<>();
  private long beats;
  private long holders;

  WatchedNodes(int count, UnaryOperator<String> tokenOf) {
    nodes =
        IntStream.range(0, count)
            .parallel()
            .mapToObj(i -> PREFIX + i)
            .map(name -> new Node(name, tokenOf.apply(name)))
            .toList();
  }

  int size() {
    return nodes.size();
  }

  Node nextToBeat() {
    return nodes.get((int) (beats++ % nodes.size()));
  }

  Node nextToHold() {
    return nodes.get((int) (holders++ % nodes.size()));
  }

  /** Notes an answered heartbeat, and says whether it was the node's first. */
  boolean hear(String node) {
    return heard.add(node);
  }
}
