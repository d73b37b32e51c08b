package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.Map;

/**
 * What live shares take from one device. It outlives the device's slice, so a device that leaves
 * and returns still carries its shares.
 *
 * @param amounts by canonical capacity name, without zeros
 */
public record DeviceUsage(int wholeHolders, int shareHolders, Map<String, Quantity> amounts) {
  public static final DeviceUsage NONE = new DeviceUsage(0, 0, Map.of());

  public DeviceUsage {
    amounts = Map.copyOf(amounts);
  }

  public Quantity of(String driver, String capacity) {
    return amounts.getOrDefault(QualifiedNames.canonical(driver, capacity), Quantity.ZERO);
  }

  public boolean isEmpty() {
    return wholeHolders == 0 && shareHolders == 0;
  }

  public DeviceUsage plus(String driver, boolean shared, Map<String, Quantity> granted) {
    return changed(driver, shared, granted, 1);
  }

  DeviceUsage minus(String driver, boolean shared, Map<String, Quantity> granted) {
    return changed(driver, shared, granted, -1);
  }

  private DeviceUsage changed(
      String driver, boolean shared, Map<String, Quantity> granted, int sign) {
    Map<String, Quantity> next = new HashMap<>(amounts);
    granted.forEach(
        (name, amount) -> {
          Quantity sum = sign > 0 ? of(driver, name).plus(amount) : of(driver, name).minus(amount);
          next.compute(
              QualifiedNames.canonical(driver, name), (key, old) -> sum.isZero() ? null : sum);
        });
    return new DeviceUsage(
        wholeHolders + (shared ? 0 : sign), shareHolders + (shared ? sign : 0), next);
  }
}
