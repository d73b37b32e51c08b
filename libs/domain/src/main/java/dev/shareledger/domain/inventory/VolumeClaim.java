package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A PersistentVolumeClaim.
 *
 * @param storageClassName null for the default class, and empty for none
 * @param volumeName null while it is unbound
 * @param onePod whether it is {@code ReadWriteOncePod}
 */
public record VolumeClaim(
    String namespace,
    String name,
    Map<String, String> labels,
    @Nullable String storageClassName,
    @Nullable String volumeName,
    @Sparse boolean onePod)
    implements InventoryObject.Namespaced {
  public VolumeClaim {
    labels = Sorted.copyOf(labels);
  }

  @Override
  public Kind kind() {
    return Kind.VOLUME_CLAIM;
  }
}
