package dev.shareledger.store.view;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One entry of {@code views.slices.devices}: what the capacity view needs of a device. */
public record DeviceTotals(
    String name, @Nullable String uuid, boolean shareable, Map<String, Quantity> capacity) {
  public DeviceTotals {
    capacity = Sorted.copyOf(capacity);
  }

  public static DeviceTotals of(Device device) {
    Map<String, Quantity> totals = new HashMap<>();
    device.capacity().forEach((name, capacity) -> totals.put(name, capacity.value()));
    return new DeviceTotals(
        device.name(), device.hardwareId(), device.allowMultipleAllocations(), totals);
  }
}
