package dev.shareledger.domain.inventory;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;

/** Defaults and bounds for the pods of a namespace. */
public record LimitRange(
    String namespace, String name, Map<String, String> labels, List<Item> limits)
    implements InventoryObject.Namespaced {
  /**
   * With Kubernetes' own defaults filled in.
   *
   * @param type {@code Container} or {@code Pod}; any other binds no pod
   */
  public record Item(
      String type,
      @Sparse Map<String, Quantity> min,
      @Sparse Map<String, Quantity> max,
      @Sparse Map<String, Quantity> defaultLimit,
      @Sparse Map<String, Quantity> defaultRequest,
      @Sparse Map<String, Quantity> maxLimitRequestRatio) {
    public Item {
      min = Sorted.copyOf(min);
      max = Sorted.copyOf(max);
      defaultLimit = Sorted.copyOf(defaultLimit);
      defaultRequest = Sorted.copyOf(defaultRequest);
      maxLimitRequestRatio = Sorted.copyOf(maxLimitRequestRatio);
    }
  }

  public LimitRange {
    labels = Sorted.copyOf(labels);
    limits = List.copyOf(limits);
  }

  @Override
  public Kind kind() {
    return Kind.LIMIT_RANGE;
  }
}
