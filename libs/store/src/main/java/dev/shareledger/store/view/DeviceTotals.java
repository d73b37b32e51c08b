package dev.shareledger.store.view;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.HashMap;
import java.util.List;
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
    Map<String, RequestPolicy> policies,
    @Sparse List<Taint> taints,
    @Sparse List<CounterSet> consumesCounters) {
  public DeviceTotals {
    capacity = Sorted.copyOf(capacity);
    policies = Sorted.copyOf(policies);
    taints = List.copyOf(taints);
    consumesCounters = List.copyOf(consumesCounters);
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
        device.name(),
        device.hardwareId(),
        device.allowMultipleAllocations(),
        totals,
        policies,
        device.taints(),
        device.consumesCounters());
  }

  /** The device as selectors see it. */
  public Device with(Map<String, Attribute> attributes) {
    Map<String, Capacity> capacities = new HashMap<>();
    capacity.forEach(
        (each, total) -> capacities.put(each, new Capacity(total, policies.get(each))));
    return new Device(name, attributes, capacities, shareable);
  }
}
