package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds a taint to devices from outside their slices.
 *
 * @param deviceSelector null selects no device
 */
public record DeviceTaintRule(
    String name, Map<String, String> labels, @Nullable Selector deviceSelector, Taint taint)
    implements InventoryObject {

  public DeviceTaintRule {
    labels = Sorted.copyOf(labels);
  }

  /** A device must match all that is given. Only Kubernetes 1.34 had the last two. */
  public record Selector(
      @Nullable String driver,
      @Nullable String pool,
      @Nullable String device,
      @Nullable String deviceClassName,
      @Sparse List<String> selectors) {

    public Selector {
      selectors = List.copyOf(selectors);
    }

    /** Leaves the class and the CEL selectors aside. */
    public boolean names(DeviceId id) {
      return (driver == null || driver.equals(id.driver()))
          && (pool == null || pool.equals(id.pool()))
          && (device == null || device.equals(id.device()));
    }
  }

  @Override
  public Kind kind() {
    return Kind.DEVICE_TAINT_RULE;
  }
}
