package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What live shares take from one device. It outlives the device's slice, so a device that leaves
 * and returns still carries its shares.
 *
 * @param amounts by canonical capacity name, without zeros
 * @param counters what the device took of its pool's counters at each grant, and how many shares
 *     say so
 */
public record DeviceUsage(
    int wholeHolders,
    int shareHolders,
    Map<String, Quantity> amounts,
    Map<List<CounterSet>, Integer> counters) {
  public static final DeviceUsage NONE = new DeviceUsage(0, 0, Map.of(), Map.of());

  public DeviceUsage {
    amounts = Map.copyOf(amounts);
    counters = Map.copyOf(counters);
  }

  public static DeviceUsage of(Share share) {
    return share.adminAccess()
        ? NONE
        : of(share.driver(), share.shared(), share.granted(), share.counters());
  }

  public static DeviceUsage of(Earmark.Part part) {
    return of(part.driver(), part.shared(), part.amounts(), List.of());
  }

  private static DeviceUsage of(
      String driver, boolean shared, Map<String, Quantity> granted, List<CounterSet> counters) {
    Map<String, Quantity> amounts = new HashMap<>();
    granted.forEach(
        (name, amount) ->
            amounts.merge(QualifiedNames.canonical(driver, name), amount, Quantity::plus));
    amounts.values().removeIf(Quantity::isZero);
    return new DeviceUsage(
        shared ? 0 : 1,
        shared ? 1 : 0,
        amounts,
        counters.isEmpty() ? Map.of() : Map.of(counters, 1));
  }

  public Quantity of(String driver, String capacity) {
    return amounts.getOrDefault(QualifiedNames.canonical(driver, capacity), Quantity.ZERO);
  }

  public boolean isEmpty() {
    return wholeHolders == 0 && shareHolders == 0;
  }

  public DeviceUsage plus(DeviceUsage other) {
    return isEmpty() ? other : changed(other, 1);
  }

  public DeviceUsage minus(DeviceUsage other) {
    return changed(other, -1);
  }

  private DeviceUsage changed(DeviceUsage by, int sign) {
    if (by.isEmpty()) {
      return this;
    }
    Map<String, Quantity> sums = new HashMap<>(amounts);
    by.amounts.forEach(
        (name, amount) -> sums.merge(name, amount, sign > 0 ? Quantity::plus : Quantity::minus));
    sums.values().removeIf(Quantity::isZero);
    Map<List<CounterSet>, Integer> drawn = counters;
    if (!by.counters.isEmpty()) {
      drawn = new HashMap<>(counters);
      for (Map.Entry<List<CounterSet>, Integer> entry : by.counters.entrySet()) {
        drawn.merge(
            entry.getKey(),
            sign * entry.getValue(),
            (old, more) -> old + more == 0 ? null : old + more);
      }
    }
    return new DeviceUsage(
        wholeHolders + sign * by.wholeHolders, shareHolders + sign * by.shareHolders, sums, drawn);
  }
}
