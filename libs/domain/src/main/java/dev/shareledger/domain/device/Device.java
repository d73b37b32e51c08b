package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One device of a slice. Attribute and capacity names are kept as the slice spells them. */
public record Device(
    String name,
    Map<String, Attribute> attributes,
    Map<String, Capacity> capacity,
    boolean allowMultipleAllocations) {
  private static final List<String> HARDWARE_IDS = List.of("uuid", "serial", "serialNumber");

  public Device {
    attributes = Sorted.copyOf(attributes);
    capacity = Sorted.copyOf(capacity);
  }

  /** What identifies the card itself, if the driver says: a device's name is only a slot. */
  public @Nullable String hardwareId() {
    for (String wanted : HARDWARE_IDS) {
      for (Map.Entry<String, Attribute> attribute : attributes.entrySet()) {
        String key = attribute.getKey();
        if (key.substring(key.indexOf('/') + 1).equalsIgnoreCase(wanted)) {
          return attribute.getValue().value();
        }
      }
    }
    return null;
  }
}
