package dev.shareledger.domain.inventory;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/**
 * Limits on what a namespace may have.
 *
 * @param hard by Kubernetes' keys; those that count no claim are kept, and limit nothing here
 */
public record ResourceQuota(
    String namespace, String name, Map<String, String> labels, Map<String, Quantity> hard)
    implements InventoryObject.Namespaced {
  public ResourceQuota {
    labels = Sorted.copyOf(labels);
    hard = Sorted.copyOf(hard);
  }

  @Override
  public Kind kind() {
    return Kind.RESOURCE_QUOTA;
  }
}
