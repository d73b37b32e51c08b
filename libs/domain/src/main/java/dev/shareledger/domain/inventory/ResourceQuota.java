package dev.shareledger.domain.inventory;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.workload.QuotaScope;
import java.util.List;
import java.util.Map;

/**
 * Limits on what a namespace may have.
 *
 * @param hard by Kubernetes' keys; those that count no claim or pod are kept, and limit nothing
 *     here
 * @param scopes all of which a pod must be in to be counted; with any, no claim is
 */
public record ResourceQuota(
    String namespace,
    String name,
    Map<String, String> labels,
    Map<String, Quantity> hard,
    @Sparse List<QuotaScope> scopes)
    implements InventoryObject.Namespaced {
  public ResourceQuota(
      String namespace, String name, Map<String, String> labels, Map<String, Quantity> hard) {
    this(namespace, name, labels, hard, List.of());
  }

  public ResourceQuota {
    labels = Sorted.copyOf(labels);
    hard = Sorted.copyOf(hard);
    scopes = List.copyOf(scopes);
  }

  @Override
  public Kind kind() {
    return Kind.RESOURCE_QUOTA;
  }
}
