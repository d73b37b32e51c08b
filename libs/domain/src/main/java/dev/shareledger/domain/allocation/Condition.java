package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a selected device can serve a request. Devices in the same condition are
 * judged once, together.
 *
 * @param obstacle {@link Rule#NODE} or {@link Rule#POOL}, if nothing can be granted here
 * @param selectorError why a selector failed on it, if one did
 */
record Condition(
    String driver,
    Map<String, Capacity> capacity,
    boolean shareable,
    DeviceUsage usage,
    @Nullable Rule obstacle,
    @Nullable String selectorError) {

  Condition with(DeviceUsage other) {
    return new Condition(driver, capacity, shareable, other, obstacle, selectorError);
  }

  /** Judges a request's amounts by the rules of consumable capacity. */
  Fit fit(Map<String, Quantity> requested) {
    if (obstacle != null) {
      return new Fit.Miss(obstacle, null);
    }
    // Either kind of holder may date from when the device was of the other kind.
    if (usage.wholeHolders() > 0 || (!shareable && !usage.isEmpty())) {
      return new Fit.Miss(Rule.HELD, null);
    }
    if (selectorError != null) {
      return new Fit.Failure(selectorError);
    }
    for (String name : requested.keySet()) {
      if (QualifiedNames.find(capacity, driver, name) == null) {
        return new Fit.Miss(Rule.UNKNOWN_CAPACITY, null);
      }
    }
    return charge(requested);
  }

  private Fit charge(Map<String, Quantity> requested) {
    Map<String, Quantity> granted = new HashMap<>();
    Fit.Gap widest = null;
    for (Map.Entry<String, Capacity> entry : capacity.entrySet()) {
      String name = entry.getKey();
      Capacity offered = entry.getValue();
      Quantity asked = amountAsked(requested, name);
      Quantity needed =
          shareable
              ? offered.charge(asked)
              : offered.value().max(requireNonNullElse(asked, Quantity.ZERO));
      if (needed == null) {
        Quantity largest = requireNonNull(requireNonNull(offered.requestPolicy()).largest());
        return new Fit.Miss(Rule.POLICY, new Fit.Gap(name, asked, requireNonNull(asked), largest));
      }
      Quantity left = offered.value().minus(usage.of(driver, name));
      if (needed.exceeds(left)) {
        Fit.Gap gap = new Fit.Gap(name, asked, needed, left);
        widest = widest == null || gap.compareWidth(widest) > 0 ? gap : widest;
      }
      granted.put(name, needed);
    }
    return widest == null ? new Fit.Grant(granted) : new Fit.Miss(Rule.CAPACITY, widest);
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
