package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The nodes in the order that pods try them, with the CPU, memory and slots that each has left, so
 * that a search passes over full ones whole. It must be told of every change to a node or its pods.
 */
public final class NodeRooms {
  private static final List<String> INDEXED =
      List.of(Resources.CPU, Resources.MEMORY, Resources.PODS);
  // The kubelet's own default, for a node whose manifest does not say.
  private static final Quantity USUAL_PODS = Quantity.of(110);
  private static final long FULL = 1_000_000;
  // Added to each rank, so that all have the same number of digits.
  private static final long FIRST_RANK = 10_000_000;

  private record Entry(String key, Node node, List<Quantity> left) implements Seat {
    @Override
    public int place() {
      return 0;
    }
  }

  private final Inventory inventory;
  private final Pods pods;
  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<String, NodeUse> assumed = new HashMap<>();
  private final Map<String, Integer> advertisers = new HashMap<>();
  private final Set<String> stale = new LinkedHashSet<>();
  private RoomTree<Entry> tree = new RoomTree<>();
  private @Nullable NodeChoice order;

  public NodeRooms(Inventory inventory, Pods pods) {
    this.inventory = inventory;
    this.pods = pods;
  }

  public static Quantity allocatable(Node node, String resource) {
    return node.allocatable()
        .getOrDefault(resource, resource.equals(Resources.PODS) ? USUAL_PODS : Quantity.ZERO);
  }

  /** A node has been applied, for a sign of 1, or is as it was no more, for -1. */
  public void count(Node node, int sign) {
    node.allocatable()
        .forEach(
            (name, amount) -> {
              if (Resources.isExtended(name) && !amount.isZero()) {
                advertisers.merge(name, sign, (old, more) -> old + more == 0 ? null : old + more);
              }
            });
    changed(node.name());
  }

  public void changed(String node) {
    if (order != null) {
      stale.add(node);
      if (stale.size() > 2 * entries.size() + 64) {
        order = null;
        stale.clear();
      }
    }
  }

  /** Whether a device plugin counts this extended resource on any node. */
  public boolean isAdvertised(String resource) {
    return advertisers.containsKey(resource);
  }

  /** Takes a node to be used so, until {@link #retract}. */
  public void assume(String node, NodeUse use) {
    assumed.put(node, use);
    changed(node);
  }

  public void retract() {
    assumed.keySet().forEach(this::changed);
    assumed.clear();
  }

  /** The first node that has room for these requests and passes the test. */
  public @Nullable Node first(
      NodeChoice choice, Map<String, Quantity> requests, Predicate<Node> fits) {
    refresh(choice);
    List<Quantity> needed = INDEXED.stream().map(name -> Sums.of(requests, name)).toList();
    Entry entry = tree.firstFrom("", needed);
    while (entry != null && !fits.test(entry.node())) {
      entry = tree.firstFrom(entry.key() + '\0', needed);
    }
    return entry == null ? null : entry.node();
  }

  private void refresh(NodeChoice choice) {
    if (order != choice) {
      order = choice;
      tree = new RoomTree<>();
      entries.clear();
      inventory.all(Kind.NODE).forEach(node -> stale.add(node.object().name()));
    }
    for (Iterator<String> names = stale.iterator(); names.hasNext(); names.remove()) {
      String name = names.next();
      Node node = inventory.find(Kind.NODE, name, Node.class);
      Entry entry = node == null ? null : entryOf(node, choice);
      Entry old = entry == null ? entries.remove(name) : entries.put(name, entry);
      if (old != null && (entry == null || !old.key().equals(entry.key()))) {
        tree.remove(old);
      }
      if (entry != null) {
        tree.put(entry);
      }
    }
  }

  private Entry entryOf(Node node, NodeChoice choice) {
    NodeUse use = assumed.getOrDefault(node.name(), pods.useOf(node.name()));
    // Not below zero, since a pod that asks for none of a resource fits where it is overcommitted.
    List<Quantity> left =
        INDEXED.stream()
            .map(name -> allocatable(node, name).minus(use.charged(name)).max(Quantity.ZERO))
            .toList();
    if (choice == NodeChoice.FIRST) {
      return new Entry(node.name(), node, left);
    }
    long load =
        Resources.COMPUTE.stream()
                .mapToLong(name -> load(use.charged(name), allocatable(node, name)))
                .sum()
            / 2;
    return new Entry(
        FIRST_RANK + (choice == NodeChoice.PACK ? FULL - load : load) + node.name(), node, left);
  }

  /** In millionths. */
  private static long load(Quantity used, Quantity total) {
    return total.isZero()
        ? 0
        : used.min(total)
            .value()
            .multiply(BigDecimal.valueOf(FULL))
            .divide(total.value(), 0, RoundingMode.UP)
            .longValue();
  }
}
