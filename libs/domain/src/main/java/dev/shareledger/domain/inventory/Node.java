package dev.shareledger.domain.inventory;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A machine. Its devices can be granted while it is applied and not cordoned. */
public record Node(
    String name,
    Map<String, String> labels,
    boolean unschedulable,
    List<Taint> taints,
    Map<String, Quantity> capacity,
    Map<String, Quantity> allocatable)
    implements InventoryObject {
  public Node {
    labels = Sorted.copyOf(labels);
    taints = List.copyOf(taints);
    capacity = Sorted.copyOf(capacity);
    allocatable = Sorted.copyOf(allocatable);
  }

  /** A node taint. Claims without a pod have no tolerations, and are not bound by it. */
  public record Taint(String key, @Nullable String value, String effect) {}

  /** Whether an operator has tainted it as shut down, which counts as a fence. */
  public boolean outOfService() {
    return taints.stream()
        .anyMatch(taint -> taint.key().equals("node.kubernetes.io/out-of-service"));
  }

  @Override
  public Kind kind() {
    return Kind.NODE;
  }
}
