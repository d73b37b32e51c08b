package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A named set of devices: those that pass every one of its CEL selectors. */
public record DeviceClass(
    String name,
    Map<String, String> labels,
    List<String> selectors,
    @Nullable String extendedResourceName)
    implements InventoryObject {
  public DeviceClass {
    labels = Sorted.copyOf(labels);
    selectors = List.copyOf(selectors);
  }

  @Override
  public Kind kind() {
    return Kind.DEVICE_CLASS;
  }
}
