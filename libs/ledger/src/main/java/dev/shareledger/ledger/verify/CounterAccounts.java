package dev.shareledger.ledger.verify;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What held devices take of their pools' counters, going by the slices alone and not by what a
 * grant says of itself. A device takes them once: of each, the most that its slice says now or said
 * when one of its holders came.
 */
final class CounterAccounts {
  /** One pool's figures by {@code set/counter}, good until one of its slices changes. */
  private static final class Balance {
    private final Map<String, Quantity> totals = new HashMap<>();
    private final Map<String, BigDecimal> sums = new HashMap<>();
    private final Map<String, Map<String, BigDecimal>> byPlace = new HashMap<>();
  }

  private final Supply supply;
  private final Predicate<String> isHeld;
  private final Map<String, Balance> balances = new HashMap<>();

  /** By pool, place and holder, what the device drew on when that holder came, if anything. */
  private final Map<String, Map<String, Map<String, List<CounterSet>>>> promised = new HashMap<>();

  /** A place is {@code driver:pool:device}. */
  CounterAccounts(Supply supply, Predicate<String> isHeld) {
    this.supply = supply;
    this.isHeld = isHeld;
  }

  void slicesChanged(String pool) {
    balances.remove(pool);
  }

  void came(String place, String holder) {
    List<CounterSet> draws = drawsOf(place);
    if (!draws.isEmpty()) {
      promised
          .computeIfAbsent(poolOf(place), unused -> new HashMap<>())
          .computeIfAbsent(place, unused -> new HashMap<>())
          .put(holder, draws);
    }
    rebook(place);
  }

  void left(String place, String holder) {
    promised.computeIfPresent(
        poolOf(place),
        (pool, places) -> {
          places.computeIfPresent(
              place,
              (unused, holders) -> {
                holders.remove(holder);
                return holders.isEmpty() ? null : holders;
              });
          return places.isEmpty() ? null : places;
        });
    rebook(place);
  }

  /** Why the counters could not bear that a device is held, or null if they could. */
  @Nullable String excess(String place) {
    for (CounterSet set : drawsOf(place)) {
      Balance balance = balances.computeIfAbsent(poolOf(place), this::count);
      for (String name : set.counters().keySet()) {
        String counter = set.name() + "/" + name;
        Quantity total = balance.totals.get(counter);
        if (total == null) {
          return "whose pool had no counter named " + counter;
        }
        BigDecimal sum = balance.sums.getOrDefault(counter, BigDecimal.ZERO);
        if (sum.compareTo(total.value()) > 0) {
          return "which brought the counter "
              + counter
              + " to "
              + total.withValue(sum)
              + " of "
              + total;
        }
      }
    }
    return null;
  }

  private Balance count(String pool) {
    Balance balance = new Balance();
    for (ResourceSlice slice : supply.slicesOf(pool)) {
      for (CounterSet set : slice.sharedCounters()) {
        set.counters()
            .forEach((name, total) -> balance.totals.putIfAbsent(set.name() + "/" + name, total));
      }
      slice.devices().forEach(device -> book(balance, pool + ":" + device.name()));
    }
    // Those whose device has gone take what they did.
    promised.getOrDefault(pool, Map.of()).keySet().forEach(place -> book(balance, place));
    return balance;
  }

  private void rebook(String place) {
    Balance balance = balances.get(poolOf(place));
    if (balance != null) {
      book(balance, place);
    }
  }

  private void book(Balance balance, String place) {
    Map<String, BigDecimal> taken = new HashMap<>();
    if (isHeld.test(place)) {
      List<CounterSet> sets = new ArrayList<>(drawsOf(place));
      promised
          .getOrDefault(poolOf(place), Map.of())
          .getOrDefault(place, Map.of())
          .values()
          .forEach(sets::addAll);
      for (CounterSet set : sets) {
        set.counters()
            .forEach(
                (name, amount) ->
                    taken.merge(set.name() + "/" + name, amount.value(), BigDecimal::max));
      }
    }
    Map<String, BigDecimal> before =
        taken.isEmpty() ? balance.byPlace.remove(place) : balance.byPlace.put(place, taken);
    if (before != null) {
      before.forEach(
          (counter, amount) -> balance.sums.merge(counter, amount.negate(), BigDecimal::add));
    }
    taken.forEach((counter, amount) -> balance.sums.merge(counter, amount, BigDecimal::add));
  }

  private List<CounterSet> drawsOf(String place) {
    Device device = supply.find(place);
    return device == null ? List.of() : device.consumesCounters();
  }

  private static String poolOf(String place) {
    return place.substring(0, Math.max(0, place.lastIndexOf(':')));
  }
}
