package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a selected device can serve a request, except how much it has left.
 * Devices in the same condition are judged once, together.
 *
 * @param local whether it is one node's own
 * @param obstacle why nothing at all can be granted on it
 * @param failed whether a selector failed on it
 * @param starved whether one of its counters has too little left
 * @param earmarked whether an earmark takes from it or from its counters
 * @param whole whether it is shareable, and is granted whole since sharing is off
 * @param tenant the only namespace that may have it now, if it is kept to one
 */
record Condition(
    String driver,
    Map<String, Capacity> capacity,
    boolean shareable,
    boolean local,
    List<Taint> taints,
    @Nullable Rule obstacle,
    boolean held,
    boolean failed,
    boolean starved,
    boolean earmarked,
    boolean whole,
    @Nullable String tenant) {

  /** Whether a request gets only what it asks for. */
  boolean divides() {
    return shareable && !whole;
  }

  /**
   * Each capacity's total less its shares; negative where it is overcommitted. A device that is not
   * shared has all or nothing.
   */
  List<Quantity> left(DeviceUsage usage) {
    List<Quantity> left = new ArrayList<>(capacity.size());
    capacity.forEach(
        (name, offered) ->
            left.add(
                usage.isEmpty() || !shareable
                    ? offered.value()
                    : offered.value().minus(usage.of(driver, name))));
    return List.copyOf(left);
  }

  /** Whether some request without admin access might have it. */
  boolean isOpen() {
    return obstacle == null && !held && !failed && !starved;
  }

  /** What a request would be charged, if the device and its counters had room. */
  Fit quote(DeviceRequest request) {
    if (obstacle != null) {
      return new Fit.Miss(obstacle);
    }
    boolean taken = held && !request.adminAccess();
    if (failed) {
      // A search skips a held device before it runs selectors, but "all" must run them to know what
      // it means.
      return taken && !request.all() ? new Fit.Miss(Rule.HELD) : new Fit.Failure();
    }
    if (untolerated(request) != null) {
      return new Fit.Miss(Rule.TAINT);
    }
    if (taken) {
      return new Fit.Miss(Rule.HELD);
    }
    boolean foreign =
        tenant != null
            && !request.adminAccess()
            && !request.tolerations().contains(Tenant.passOf(tenant));
    return foreign ? new Fit.Miss(Rule.TENANT) : price(request.capacity());
  }

  @Nullable Taint untolerated(DeviceRequest request) {
    for (Taint taint : taints) {
      if (request.tolerations().stream().noneMatch(toleration -> toleration.tolerates(taint))) {
        return taint;
      }
    }
    return null;
  }

  /** Whether it has such amounts at all, which makes it one of the devices that "all" means. */
  boolean suits(Map<String, Quantity> requested) {
    return price(requested).within(left(DeviceUsage.NONE)) instanceof Fit.Grant;
  }

  /** By the rules of consumable capacity. */
  private Fit price(Map<String, Quantity> requested) {
    for (String name : requested.keySet()) {
      if (QualifiedNames.find(capacity, driver, name) == null) {
        return new Fit.Miss(Rule.UNKNOWN_CAPACITY);
      }
    }
    List<Quantity> amounts = new ArrayList<>(capacity.size());
    for (Map.Entry<String, Capacity> entry : capacity.entrySet()) {
      Quantity needed = charge(entry.getValue(), amountOf(requested, driver, entry.getKey()));
      if (needed == null) {
        return new Fit.Miss(Rule.POLICY);
      }
      amounts.add(needed);
    }
    return new Fit.Grant(amounts);
  }

  /** The charges of a request that fits, by the capacities' names. */
  Map<String, Quantity> granted(Map<String, Quantity> requested) {
    Map<String, Quantity> granted = new HashMap<>();
    capacity.forEach(
        (name, offered) ->
            granted.put(name, requireNonNull(charge(offered, amountOf(requested, driver, name)))));
    return granted;
  }

  /** The first amount that its policy rules out, else the widest gap; null if all of them fit. */
  @Nullable Gap gap(Map<String, Quantity> requested, List<Quantity> left) {
    Gap widest = null;
    int index = 0;
    for (Map.Entry<String, Capacity> entry : capacity.entrySet()) {
      Quantity asked = amountOf(requested, driver, entry.getKey());
      Quantity needed = charge(entry.getValue(), asked);
      if (needed == null) {
        Quantity largest = requireNonNull(entry.getValue().requestPolicy()).largest();
        return new Gap(entry.getKey(), asked, requireNonNull(asked), requireNonNull(largest));
      }
      Gap gap = new Gap(entry.getKey(), asked, needed, left.get(index++));
      if (needed.exceeds(gap.available()) && (widest == null || gap.compareWidth(widest) > 0)) {
        widest = gap;
      }
    }
    return widest;
  }

  @Nullable Quantity charge(Capacity offered, @Nullable Quantity asked) {
    if (divides()) {
      return offered.charge(asked);
    }
    return asked == null ? offered.value() : offered.value().max(asked);
  }

  /** Amounts may spell one capacity both ways; the larger covers both. */
  static @Nullable Quantity amountOf(Map<String, Quantity> amounts, String driver, String name) {
    String wanted = QualifiedNames.canonical(driver, name);
    Quantity found = null;
    for (Map.Entry<String, Quantity> entry : amounts.entrySet()) {
      if (QualifiedNames.canonical(driver, entry.getKey()).equals(wanted)) {
        found = found == null ? entry.getValue() : found.max(entry.getValue());
      }
    }
    return found;
  }
}
