package dev.shareledger.store.view;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code views.slices.devices}: what the reports need of a device.
 *
 * @param policies of the capacities that have one
 */
public record DeviceTotals(
    String name,
    @Nullable String uuid,
    boolean shareable,
    Map<String, Quantity> capacity,
    Map<String, RequestPolicy> policies) {
  public DeviceTotals {
    capacity = Sorted.copyOf(capacity);
    policies = Sorted.copyOf(policies);
  }

  public static DeviceTotals of(Device device) {
    Map<String, Quantity> totals = new HashMap<>();
    Map<String, RequestPolicy> policies = new HashMap<>();
    device
        .capacity()
        .forEach(
            (name, capacity) -> {
              totals.put(name, capacity.value());
              if (capacity.requestPolicy() != null) {
                policies.put(name, capacity.requestPolicy());
              }
            });
    return new DeviceTotals(
        device.name(), device.hardwareId(), device.allowMultipleAllocations(), totals, policies);
  }

  /** The device as selectors see it. */
  public Device with(Map<String, Attribute> attributes) {
    Map<String, Capacity> capacities = new HashMap<>();
    capacity.forEach(
        (each, total) -> capacities.put(each, new Capacity(total, policies.get(each))));
    return new Device(name, attributes, capacities, shareable);
  }
}
