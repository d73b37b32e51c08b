package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a selected device can serve a request, except how much it has left.
 * Devices in the same condition are judged once, together.
 *
 * @param obstacle why nothing can be granted on it; {@link Rule#SELECTOR} if a selector failed
 */
record Condition(
    String driver, Map<String, Capacity> capacity, boolean shareable, @Nullable Rule obstacle) {

  static Condition of(Offer offer, @Nullable Rule obstacle) {
    return new Condition(
        offer.id().driver(),
        offer.device().capacity(),
        offer.device().allowMultipleAllocations(),
        obstacle);
  }

  /** Each capacity's total less what is held of it; negative where it is overcommitted. */
  List<Quantity> left(DeviceUsage usage) {
    List<Quantity> left = new ArrayList<>(capacity.size());
    capacity.forEach(
        (name, offered) ->
            left.add(
                usage.isEmpty() ? offered.value() : offered.value().minus(usage.of(driver, name))));
    return List.copyOf(left);
  }

  /** What a request would be charged, by the rules of consumable capacity, if there were room. */
  Fit quote(Map<String, Quantity> requested) {
    if (obstacle != null) {
      return obstacle == Rule.SELECTOR ? new Fit.Failure() : new Fit.Miss(obstacle);
    }
    for (String name : requested.keySet()) {
      if (QualifiedNames.find(capacity, driver, name) == null) {
        return new Fit.Miss(Rule.UNKNOWN_CAPACITY);
      }
    }
    List<Quantity> amounts = new ArrayList<>(capacity.size());
    for (Map.Entry<String, Capacity> entry : capacity.entrySet()) {
      Quantity needed = charge(entry.getValue(), amountAsked(requested, entry.getKey()));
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
            granted.put(name, requireNonNull(charge(offered, amountAsked(requested, name)))));
    return granted;
  }

  /** The first amount that its policy rules out, else the widest gap; null if all of them fit. */
  @Nullable Gap gap(Map<String, Quantity> requested, List<Quantity> left) {
    Gap widest = null;
    int index = 0;
    for (Map.Entry<String, Capacity> entry : capacity.entrySet()) {
      Quantity asked = amountAsked(requested, entry.getKey());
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

  private @Nullable Quantity charge(Capacity offered, @Nullable Quantity asked) {
    if (shareable) {
      return offered.charge(asked);
    }
    return asked == null ? offered.value() : offered.value().max(asked);
  }

  // A request may spell one capacity both ways; the larger amount covers both.
  private @Nullable Quantity amountAsked(Map<String, Quantity> requested, String name) {
    String wanted = QualifiedNames.canonical(driver, name);
    Quantity asked = null;
    for (Map.Entry<String, Quantity> entry : requested.entrySet()) {
      if (QualifiedNames.canonical(driver, entry.getKey()).equals(wanted)) {
        asked = asked == null ? entry.getValue() : asked.max(entry.getValue());
      }
    }
    return asked;
  }
}
