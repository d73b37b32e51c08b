package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Counts devices by node, so that a request for eight passes over the nodes that have seven. */
final class Crowds {
  private final Map<String, Integer> countByNode = new HashMap<>();
  private final Map<Integer, NavigableSet<String>> nodesWithAtLeast = new HashMap<>();

  void add(String node) {
    int count = countByNode.merge(node, 1, Integer::sum);
    if (count > 1) {
      nodesWithAtLeast.computeIfAbsent(count, unused -> new TreeSet<>()).add(node);
    }
  }

  void remove(String node) {
    int count = requireNonNull(countByNode.remove(node));
    if (count > 1) {
      countByNode.put(node, count - 1);
      requireNonNull(nodesWithAtLeast.get(count)).remove(node);
    }
  }

  /** The first node, from this name on, with so many devices, which are two or more. */
  @Nullable String nodeFrom(String name, int devices) {
    NavigableSet<String> nodes = nodesWithAtLeast.get(devices);
    return nodes == null ? null : nodes.ceiling(name);
  }
}
