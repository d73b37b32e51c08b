package dev.shareledger.domain.inventory;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/**
 * A ResourceClaimTemplate. Its spec never changes.
 *
 * @param claimLabels the labels of the claims that are made from it
 */
public record ClaimTemplate(
    String namespace,
    String name,
    Map<String, String> labels,
    Map<String, String> claimLabels,
    ClaimSpec spec)
    implements InventoryObject.Namespaced {

  public ClaimTemplate {
    labels = Sorted.copyOf(labels);
    claimLabels = Sorted.copyOf(claimLabels);
  }

  @Override
  public Kind kind() {
    return Kind.CLAIM_TEMPLATE;
  }
}
