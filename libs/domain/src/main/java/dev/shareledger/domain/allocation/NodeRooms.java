package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.pod.RoomIndex;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The nodes in the order that pods try them, with the CPU, memory and slots that each has left, so
 * that a search passes over full ones whole. It must be told of every change to a node or its pods.
 */
public final class NodeRooms {
  // The kubelet's own default, for a node whose manifest does not say.
  private static final Quantity USUAL_PODS = Quantity.of(110);
  private static final long FULL = 1_000_000;
  // Added to each rank, so that all have the same number of digits.
  private static final long FIRST_RANK = 10_000_000;

  private final Inventory inventory;
  private final Pods pods;
  private final Map<String, String> keys = new HashMap<>();
  private final Map<String, NodeUse> assumed = new HashMap<>();
  private final Map<String, Integer> advertisers = new HashMap<>();
  private final Set<String> stale = new LinkedHashSet<>();
  private RoomIndex<Node> tree = new RoomIndex<>();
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
      if (stale.size() > 2 * keys.size() + 64) {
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

  /** The first node that passes the test, which must check its room for these requests exactly. */
  public @Nullable Node first(
      NodeChoice choice, Map<String, Quantity> requests, Predicate<Node> fits) {
    refresh(choice);
    return tree.first("", amounts(name -> Sums.of(requests, name)), fits);
  }

  /**
   * By name: no node from this one up to the answer has room for these requests. Null if no later
   * one has.
   */
  public @Nullable String nameFrom(String from, Map<String, Quantity> requests) {
    refresh(NodeChoice.FIRST);
    Node node = tree.first(from, amounts(name -> Sums.of(requests, name)), any -> true);
    return node == null ? null : node.name();
  }

  private void refresh(NodeChoice choice) {
    if (order != choice) {
      order = choice;
      tree = new RoomIndex<>();
      keys.clear();
      inventory.all(Kind.NODE).forEach(node -> stale.add(node.object().name()));
    }
    for (Iterator<String> names = stale.iterator(); names.hasNext(); names.remove()) {
      String name = names.next();
      Node node = inventory.find(Kind.NODE, name, Node.class);
      String key = node == null ? null : keyOf(node, choice);
      String old = key == null ? keys.remove(name) : keys.put(name, key);
      if (old != null && !old.equals(key)) {
        tree.remove(old);
      }
      if (node != null && key != null) {
        tree.put(key, node, leftOn(node));
      }
    }
  }

  private static double[] amounts(Function<String, Quantity> amountOf) {
    double[] amounts = new double[PodQueue.SIFTED.size()];
    Arrays.setAll(amounts, i -> amountOf.apply(PodQueue.SIFTED.get(i)).value().doubleValue());
    return amounts;
  }

  private NodeUse useOf(Node node) {
    return assumed.getOrDefault(node.name(), pods.useOf(node.name()));
  }

  /**
   * Not below zero, since a pod that asks for none of a resource fits where it is overcommitted.
   */
  private double[] leftOn(Node node) {
    NodeUse use = useOf(node);
    return amounts(name -> allocatable(node, name).minus(use.charged(name)).max(Quantity.ZERO));
  }

  private String keyOf(Node node, NodeChoice choice) {
    if (choice == NodeChoice.FIRST) {
      return node.name();
    }
    NodeUse use = useOf(node);
    long load =
        Resources.COMPUTE.stream()
                .mapToLong(name -> load(use.charged(name), allocatable(node, name)))
                .sum()
            / 2;
    return FIRST_RANK + (choice == NodeChoice.PACK ? FULL - load : load) + node.name();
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
