package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;

/** What a runtime adds to each of its pods. */
public record RuntimeClass(
    String name,
    Map<String, String> labels,
    String handler,
    @Sparse Map<String, Quantity> overhead,
    @Sparse Map<String, String> nodeSelector,
    @Sparse List<Toleration> tolerations)
    implements InventoryObject {
  public RuntimeClass {
    labels = Sorted.copyOf(labels);
    overhead = Sorted.copyOf(overhead);
    nodeSelector = Sorted.copyOf(nodeSelector);
    tolerations = List.copyOf(tolerations);
  }

  @Override
  public Kind kind() {
    return Kind.RUNTIME_CLASS;
  }
}
