package dev.shareledger.store.view;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import dev.shareledger.ledger.format.LedgerJson;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * One version of a node, as {@code views.objects} has it.
 *
 * @param allocatable with its slots for pods, whether it states them or not
 */
public record NodeFacts(
    boolean unschedulable, Map<String, String> labels, Map<String, Quantity> allocatable) {
  /** Stands for a node that is not registered, and so offers nothing. */
  public static final NodeFacts ABSENT = new NodeFacts(true, Map.of(), Map.of());

  private static final Quantity BYTES = Quantity.parse("1Ki");

  public NodeFacts {
    allocatable = Sorted.copyOf(allocatable);
  }

  public static NodeFacts of(Node node) {
    Map<String, Quantity> allocatable = new HashMap<>(node.allocatable());
    allocatable.put(Resources.PODS, NodeRooms.allocatable(node, Resources.PODS));
    return new NodeFacts(node.unschedulable(), node.labels(), Sums.withoutZeros(allocatable));
  }

  public static NodeFacts read(String json) {
    return LedgerJson.MAPPER.readValue(json, NodeFacts.class);
  }

  public Quantity total(String resource) {
    return Sums.of(allocatable, resource);
  }

  /** A sum in the node's own notation, which does not depend on the order of its terms. */
  public Quantity amount(String resource, BigDecimal value) {
    boolean bytes =
        resource.equals(Resources.MEMORY)
            || resource.equals("ephemeral-storage")
            || Resources.isHugePages(resource);
    return allocatable.getOrDefault(resource, bytes ? BYTES : Quantity.ONE).withValue(value);
  }
}
