package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.QualifiedNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of a device's attributes and capacities a tenant may read. Null means all.
 *
 * @param attributes with or without the driver's domain, as are the capacities
 */
public record Visibility(@Nullable List<String> attributes, @Nullable List<String> capacities) {
  public static final Visibility ALL = new Visibility(null, null);

  public Visibility {
    attributes = attributes == null ? null : List.copyOf(attributes);
    capacities = capacities == null ? null : List.copyOf(capacities);
  }

  public boolean showsAttribute(String driver, String name) {
    return lists(attributes, driver, name);
  }

  public boolean showsCapacity(String driver, String name) {
    return lists(capacities, driver, name);
  }

  private static boolean lists(@Nullable List<String> names, String driver, String name) {
    String wanted = QualifiedNames.canonical(driver, name);
    return names == null
        || names.stream().anyMatch(each -> QualifiedNames.canonical(driver, each).equals(wanted));
  }

  /** The device as a tenant sees it: what is hidden is not there. */
  public Device of(String driver, Device device) {
    if (equals(ALL)) {
      return device;
    }
    Map<String, Attribute> shownAttributes = new HashMap<>(device.attributes());
    shownAttributes.keySet().removeIf(name -> !showsAttribute(driver, name));
    Map<String, Capacity> shownCapacity = new HashMap<>(device.capacity());
    shownCapacity.keySet().removeIf(name -> !showsCapacity(driver, name));
    return new Device(
        device.name(), shownAttributes, shownCapacity, device.allowMultipleAllocations());
  }
}
