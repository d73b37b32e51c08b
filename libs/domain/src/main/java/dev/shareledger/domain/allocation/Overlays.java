package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What other objects add to a device: taints from rules, and reserves and isolation from classes. A
 * selector of theirs that fails picks nothing.
 */
final class Overlays {
  private static final String ANY_POOL = "";

  private final Inventory inventory;
  private final Map<String, SortedMap<String, DeviceTaintRule>> rulesByPool = new HashMap<>();
  private final SortedMap<String, DeviceClass> reserving = new TreeMap<>();

  private final SortedMap<String, DeviceClass> isolating = new TreeMap<>();

  Overlays(Inventory inventory) {
    this.inventory = inventory;
  }

  void add(InventoryObject object) {
    if (object instanceof DeviceTaintRule rule && rule.deviceSelector() != null) {
      rulesByPool.computeIfAbsent(poolOf(rule), unused -> new TreeMap<>()).put(rule.name(), rule);
    } else if (object instanceof DeviceClass deviceClass) {
      if (!deviceClass.reserve().isEmpty()) {
        reserving.put(deviceClass.name(), deviceClass);
      }
      if (deviceClass.policyOrNone().isolated()) {
        isolating.put(deviceClass.name(), deviceClass);
      }
    }
  }

  void remove(InventoryObject object) {
    if (object instanceof DeviceTaintRule rule && rule.deviceSelector() != null) {
      rulesByPool.computeIfPresent(
          poolOf(rule),
          (pool, rules) -> {
            rules.remove(rule.name());
            return rules.isEmpty() ? null : rules;
          });
    } else if (object instanceof DeviceClass) {
      reserving.remove(object.name());
      isolating.remove(object.name());
    }
  }

  /** Whether any class keeps its devices to one tenant. */
  boolean isolates() {
    return !isolating.isEmpty();
  }

  static boolean repels(DeviceTaintRule rule) {
    return rule.deviceSelector() != null && rule.taint().repels();
  }

  private static String poolOf(DeviceTaintRule rule) {
    return requireNonNullElse(requireNonNull(rule.deviceSelector()).pool(), ANY_POOL);
  }

  /** Whether what is added to devices depends on a class. */
  boolean dependOn(DeviceClass deviceClass) {
    return !deviceClass.reserve().isEmpty()
        || deviceClass.policyOrNone().isolated()
        || rulesByPool.values().stream()
            .flatMap(rules -> rules.values().stream())
            .anyMatch(
                rule ->
                    deviceClass
                        .name()
                        .equals(requireNonNull(rule.deviceSelector()).deviceClassName()));
  }

  Selected dress(Offer offer, @Nullable String selectorError, Sieve sieve, boolean whole) {
    boolean shareable = offer.device().allowMultipleAllocations();
    boolean isolated =
        shareable
            && isolates()
            && isolating.values().stream()
                .anyMatch(each -> sieve.run(each.selectors(), offer).matches());
    return new Selected(
        offer,
        capacityOf(offer, sieve),
        taintsOf(offer, sieve),
        selectorError,
        isolated,
        whole && shareable);
  }

  private Map<String, Capacity> capacityOf(Offer offer, Sieve sieve) {
    Map<String, Capacity> published = offer.device().capacity();
    if (reserving.isEmpty()) {
      return published;
    }
    Map<String, Capacity> rest = new HashMap<>(published);
    for (DeviceClass deviceClass : reserving.values()) {
      if (sieve.run(deviceClass.selectors(), offer).matches()) {
        published.forEach(
            (name, whole) -> {
              Quantity kept = Condition.amountOf(deviceClass.reserve(), offer.id().driver(), name);
              if (kept != null) {
                Quantity value =
                    whole
                        .value()
                        .minus(kept.min(whole.value()))
                        .min(requireNonNull(rest.get(name)).value());
                rest.put(name, new Capacity(value, whole.requestPolicy()));
              }
            });
      }
    }
    return Sorted.copyOf(rest);
  }

  /** Those that repel. */
  List<Taint> taintsOf(Offer offer, Sieve sieve) {
    if (rulesByPool.isEmpty() && offer.device().taints().isEmpty()) {
      return List.of();
    }
    List<Taint> taints = new ArrayList<>(offer.device().taints());
    rulesOn(offer, Taint::repels, sieve).forEach(rule -> taints.add(rule.taint()));
    // Without their times, so that devices that were tainted one by one are still judged together.
    return taints.stream()
        .filter(Taint::repels)
        .map(taint -> new Taint(taint.key(), taint.value(), taint.effect(), null))
        .distinct()
        .toList();
  }

  List<DeviceTaintRule> rulesOn(Offer offer, Predicate<Taint> wanted, Sieve sieve) {
    List<DeviceTaintRule> found = new ArrayList<>(0);
    for (String pool : List.of(ANY_POOL, offer.id().pool())) {
      for (DeviceTaintRule rule :
          rulesByPool.getOrDefault(pool, Collections.emptySortedMap()).values()) {
        if (wanted.test(rule.taint())
            && picks(requireNonNull(rule.deviceSelector()), offer, sieve)) {
          found.add(rule);
        }
      }
    }
    return found;
  }

  private boolean picks(DeviceTaintRule.Selector selector, Offer offer, Sieve sieve) {
    if (!selector.names(offer.id())) {
      return false;
    }
    String className = selector.deviceClassName();
    if (className != null) {
      DeviceClass deviceClass = inventory.find(Kind.DEVICE_CLASS, className, DeviceClass.class);
      if (deviceClass == null || !sieve.run(deviceClass.selectors(), offer).matches()) {
        return false;
      }
    }
    return sieve.run(selector.selectors(), offer).matches();
  }
}
