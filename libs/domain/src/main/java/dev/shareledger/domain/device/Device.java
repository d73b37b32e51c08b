package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One device of a slice. Attribute and capacity names are kept as the slice spells them.
 *
 * @param reach only in a slice that leaves that to each device
 * @param nodeResources by the name of the node's resource
 */
public record Device(
    String name,
    Map<String, Attribute> attributes,
    Map<String, Capacity> capacity,
    boolean allowMultipleAllocations,
    @Sparse List<Taint> taints,
    @Sparse List<CounterSet> consumesCounters,
    @Nullable Reach reach,
    @Sparse boolean bindsToNode,
    @Nullable BindingConditions bindingConditions,
    @Sparse Map<String, NodeResourceMapping> nodeResources) {
  private static final List<String> HARDWARE_IDS = List.of("uuid", "serial", "serialNumber");

  public Device {
    attributes = Sorted.copyOf(attributes);
    capacity = Sorted.copyOf(capacity);
    taints = List.copyOf(taints);
    consumesCounters = List.copyOf(consumesCounters);
    nodeResources = Sorted.copyOf(nodeResources);
  }

  public Device(
      String name,
      Map<String, Attribute> attributes,
      Map<String, Capacity> capacity,
      boolean allowMultipleAllocations) {
    this(
        name,
        attributes,
        capacity,
        allowMultipleAllocations,
        List.of(),
        List.of(),
        null,
        false,
        null,
        Map.of());
  }

  public Device withTaints(List<Taint> others) {
    return new Device(
        name,
        attributes,
        capacity,
        allowMultipleAllocations,
        others,
        consumesCounters,
        reach,
        bindsToNode,
        bindingConditions,
        nodeResources);
  }

  /** What identifies the card itself, if the driver says: a device's name is only a slot. */
  public @Nullable String hardwareId() {
    for (String wanted : HARDWARE_IDS) {
      for (Map.Entry<String, Attribute> attribute : attributes.entrySet()) {
        String key = attribute.getKey();
        if (key.substring(key.indexOf('/') + 1).equalsIgnoreCase(wanted)
            && attribute.getValue().value() != null) {
          return attribute.getValue().value();
        }
      }
    }
    return null;
  }
}
