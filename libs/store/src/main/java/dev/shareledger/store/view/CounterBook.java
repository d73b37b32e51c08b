package dev.shareledger.store.view;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.LedgerJson;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/**
 * What the held devices of one pool take of its counters. A device takes them once, however many
 * holders it has: of each, the larger of what its slice says and what a live share recorded.
 * Counters are named {@code <set>/<counter>}.
 */
public final class CounterBook {
  private static final TypeReference<List<CounterSet>> SETS = new TypeReference<>() {};

  private static final class Held {
    private final Map<String, Map<String, Quantity>> byHolder = new HashMap<>();

    /** How many holders recorded the same, so that a change need not visit them all. */
    private final Map<Map<String, Quantity>, Integer> records = new HashMap<>();

    private Map<String, Quantity> taken = Map.of();
  }

  private final Map<String, Held> devices = new HashMap<>();
  private final Map<String, Quantity> sums = new HashMap<>();

  /** Reads a column that is null where there are none. */
  public static List<CounterSet> read(@Nullable String json) {
    return json == null ? List.of() : LedgerJson.MAPPER.readValue(json, SETS);
  }

  public static Map<String, Quantity> flatten(List<CounterSet> sets) {
    Map<String, Quantity> amounts = new TreeMap<>();
    for (CounterSet set : sets) {
      set.counters()
          .forEach(
              (name, amount) -> amounts.merge(set.name() + "/" + name, amount, Quantity::plus));
    }
    return amounts;
  }

  /** Takes effect when the device is next settled, as does {@link #release}. */
  public void hold(String device, String holder, List<CounterSet> recorded) {
    Held held = devices.computeIfAbsent(device, unused -> new Held());
    Map<String, Quantity> amounts = flatten(recorded);
    if (held.byHolder.putIfAbsent(holder, amounts) == null) {
      held.records.merge(amounts, 1, Integer::sum);
    }
  }

  public void release(String device, String holder) {
    Held held = devices.get(device);
    if (held != null && held.byHolder.containsKey(holder)) {
      held.records.computeIfPresent(
          held.byHolder.remove(holder), (unused, count) -> count == 1 ? null : count - 1);
    }
  }

  /**
   * Books a device after a change of its holders or its slice, and names the counters concerned.
   *
   * @param listed null if the pool has no such device
   */
  public Set<String> settle(String device, PoolDevices.@Nullable Listed listed) {
    Held held = devices.get(device);
    if (held == null) {
      return Set.of();
    }
    Map<String, Quantity> taken = new HashMap<>();
    if (held.byHolder.isEmpty()) {
      devices.remove(device);
    } else if (listed != null) {
      taken.putAll(flatten(listed.totals().consumesCounters()));
    }
    for (Map<String, Quantity> recorded : held.records.keySet()) {
      recorded.forEach((name, amount) -> taken.merge(name, amount, Quantity::max));
    }
    Set<String> concerned = new HashSet<>(held.taken.keySet());
    concerned.addAll(taken.keySet());
    held.taken.forEach((name, amount) -> sums.merge(name, amount, Quantity::minus));
    taken.forEach((name, amount) -> sums.merge(name, amount, Quantity::plus));
    held.taken = taken;
    return concerned;
  }

  public void settleAll(PoolDevices pool) {
    List.copyOf(devices.keySet()).forEach(device -> settle(device, pool.find(device)));
  }

  public Quantity taken(String counter) {
    return sums.getOrDefault(counter, Quantity.ZERO);
  }
}
