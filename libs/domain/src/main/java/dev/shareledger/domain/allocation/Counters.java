package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is left of the pools' shared counters. A device in use takes, once, the larger of what its
 * slice says now and what it was granted with. So neither a changed slice nor a vanished one frees
 * what a holder may still occupy.
 */
final class Counters {
  /** One set of one pool. */
  record SetId(PoolId pool, String name) {}

  private final DeviceCatalog catalog;
  private final Holdings holdings;
  private final Map<SetId, Set<DeviceId>> granted = new HashMap<>();
  private Map<SetId, Map<View, Map<String, Quantity>>> cache = new HashMap<>();

  Counters(DeviceCatalog catalog, Holdings holdings) {
    this.catalog = catalog;
    this.holdings = holdings;
  }

  /** Takes note of a share that has begun or ended, and returns the sets that it names. */
  List<SetId> shareChanged(Share share) {
    List<SetId> sets = setsOf(share.deviceId(), share.counters());
    for (SetId set : sets) {
      Set<DeviceId> devices = granted.computeIfAbsent(set, unused -> new HashSet<>());
      if (!taken(holdings.of(share.deviceId(), View.HELD).counters().keySet(), set).isEmpty()) {
        devices.add(share.deviceId());
      } else {
        devices.remove(share.deviceId());
      }
      if (devices.isEmpty()) {
        granted.remove(set);
      }
    }
    return sets;
  }

  static List<SetId> setsOf(DeviceId device, List<CounterSet> counters) {
    return counters.isEmpty()
        ? List.of()
        : counters.stream().map(set -> new SetId(PoolId.of(device), set.name())).toList();
  }

  void forget(SetId set) {
    cache.remove(set);
  }

  void forgetAll() {
    cache = new HashMap<>();
  }

  List<Offer> drawersOf(SetId set) {
    Pool pool = catalog.find(set.pool());
    return pool == null ? List.of() : pool.drawersOf(set.name());
  }

  List<Draw> drawsOf(Offer offer, DeviceUsage usage, View view) {
    if (offer.device().consumesCounters().isEmpty() || !offer.pool().isUsable()) {
      return List.of();
    }
    boolean paid = offer.device().allowMultipleAllocations() && !usage.isEmpty();
    List<Draw> draws = new ArrayList<>();
    for (CounterSet wanted : offer.device().consumesCounters()) {
      SetId set = new SetId(PoolId.of(offer.id()), wanted.name());
      Map<String, Quantity> left =
          cache
              .computeIfAbsent(set, unused -> new EnumMap<>(View.class))
              .computeIfAbsent(view, unused -> left(offer.pool(), set, view));
      wanted
          .counters()
          .forEach(
              (name, amount) ->
                  draws.add(
                      new Draw(
                          set,
                          name,
                          paid ? Quantity.ZERO : amount,
                          requireNonNull(left.get(name)))));
    }
    return draws;
  }

  private Map<String, Quantity> left(Pool pool, SetId set, View view) {
    Map<String, Quantity> left = new HashMap<>(pool.countersOf(set.name()));
    takers(set, view)
        .values()
        .forEach(
            taken ->
                taken.forEach(
                    (name, amount) ->
                        left.computeIfPresent(
                            name,
                            (unused, rest) ->
                                rest.withValue(rest.value().subtract(amount.value())))));
    return left;
  }

  /** The devices in use that draw on a set, and what each takes. */
  Map<DeviceId, Map<String, Quantity>> takers(SetId set, View view) {
    Set<DeviceId> devices = new HashSet<>(granted.getOrDefault(set, Set.of()));
    drawersOf(set).forEach(offer -> devices.add(offer.id()));
    Map<DeviceId, Map<String, Quantity>> takers = new HashMap<>();
    for (DeviceId device : devices) {
      DeviceUsage usage = holdings.of(device, view);
      if (!usage.isEmpty()) {
        List<List<CounterSet>> accounts = new ArrayList<>(usage.counters().keySet());
        Offer offer = catalog.find(device);
        if (offer != null) {
          accounts.add(offer.device().consumesCounters());
        }
        takers.put(device, taken(accounts, set));
      }
    }
    return takers;
  }

  private static Map<String, Quantity> taken(Collection<List<CounterSet>> accounts, SetId set) {
    Map<String, Quantity> taken = new HashMap<>();
    for (List<CounterSet> account : accounts) {
      for (CounterSet each : account) {
        if (each.name().equals(set.name())) {
          each.counters().forEach((name, amount) -> taken.merge(name, amount, Quantity::max));
        }
      }
    }
    return taken;
  }
}
