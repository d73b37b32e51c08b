package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The storage drivers of the node of the same name. */
public record CsiNode(String name, Map<String, String> labels, List<Driver> drivers)
    implements InventoryObject {
  /**
   * One driver on the node.
   *
   * @param count how many of its volumes the node can take; null for any number
   */
  public record Driver(String name, @Nullable Long count) {}

  public CsiNode {
    labels = Sorted.copyOf(labels);
    drivers = List.copyOf(drivers);
  }

  @Override
  public Kind kind() {
    return Kind.CSI_NODE;
  }
}
