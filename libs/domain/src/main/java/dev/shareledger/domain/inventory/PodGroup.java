package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.workload.PodClaim;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pods that share claims, and may have to be placed together. Its spec never changes.
 *
 * @param minCount how many must be placed at once; null if it is no gang
 */
public record PodGroup(
    String namespace,
    String name,
    Map<String, String> labels,
    @Sparse List<PodClaim> claims,
    @Nullable Integer minCount)
    implements InventoryObject.Namespaced {
  public static final int MAX_GANG = 1_024;

  public PodGroup {
    labels = Sorted.copyOf(labels);
    claims = List.copyOf(claims);
  }

  @Override
  public Kind kind() {
    return Kind.POD_GROUP;
  }
}
