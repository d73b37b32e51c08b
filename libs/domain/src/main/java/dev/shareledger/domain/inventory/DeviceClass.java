package dev.shareledger.domain.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named set of devices: those that pass every one of its CEL selectors.
 *
 * @param nodeChoice null to go by the cluster's setting
 * @param reserve what is kept back of each of its devices, whichever class a claim names
 * @param policy null if it sets nothing
 */
public record DeviceClass(
    String name,
    Map<String, String> labels,
    List<String> selectors,
    @Nullable String extendedResourceName,
    @Sparse List<DriverConfig> config,
    @Nullable NodeChoice nodeChoice,
    @Sparse Map<String, Quantity> reserve,
    @Nullable ClassPolicy policy)
    implements InventoryObject {

  public DeviceClass {
    labels = Sorted.copyOf(labels);
    selectors = List.copyOf(selectors);
    config = List.copyOf(config);
    reserve = Sorted.copyOf(reserve);
    policy = ClassPolicy.NONE.equals(policy) ? null : policy;
  }

  public DeviceClass(
      String name,
      Map<String, String> labels,
      List<String> selectors,
      @Nullable String extendedResourceName,
      List<DriverConfig> config,
      @Nullable NodeChoice nodeChoice,
      Map<String, Quantity> reserve) {
    this(name, labels, selectors, extendedResourceName, config, nodeChoice, reserve, null);
  }

  public DeviceClass(
      String name,
      Map<String, String> labels,
      List<String> selectors,
      @Nullable String extendedResourceName) {
    this(name, labels, selectors, extendedResourceName, List.of(), null, Map.of());
  }

  public ClassPolicy policyOrNone() {
    return requireNonNullElse(policy, ClassPolicy.NONE);
  }

  @Override
  public Kind kind() {
    return Kind.DEVICE_CLASS;
  }
}
