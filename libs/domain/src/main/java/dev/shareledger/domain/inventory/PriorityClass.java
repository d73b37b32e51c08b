package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.Map;

/**
 * A name for a pod's priority.
 *
 * @param neverPreempts its {@code preemptionPolicy} is {@code Never}
 */
public record PriorityClass(
    String name,
    Map<String, String> labels,
    int value,
    @Sparse boolean globalDefault,
    @Sparse boolean neverPreempts)
    implements InventoryObject {
  /** Every cluster has these, applied or not. */
  public static final Map<String, Integer> BUILT_IN =
      Map.of("system-cluster-critical", 2_000_000_000, "system-node-critical", 2_000_001_000);

  public PriorityClass {
    labels = Sorted.copyOf(labels);
  }

  @Override
  public Kind kind() {
    return Kind.PRIORITY_CLASS;
  }
}
