package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.store.view.CounterBook;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pool that has to do with counters, whole, at a query's moment. */
final class CounterPool {
  // Beyond this many pools, reading every holding is quicker than looking each pool up.
  private static final int MAX_LOOKUPS = 1_000;
  private static final String SLICES =
      """
      select %s from (
        select *, max(generation) over (partition by driver, pool) as newest
        from views.slices_at(:view, :at) where driver || ':' || pool = any(:paths)
      ) slices where generation = newest
      """
          .formatted(SliceRow.COLUMNS);
  private static final String OF_POOLS =
      """
      select resource, holder from views.holdings_at(:view, :at)
      where split_part(resource, ':', 2) || ':' || split_part(resource, ':', 3) = any(:paths)
      """;
  private static final String LOOKED_UP =
      """
      select h.* from unnest(:paths) as e(path), unnest('{device:,shares:,capacity:}'::text[]) as k(kind), lateral (
        select resource, holder from views.holdings
        where view_id = :view and resource between kind || path || ':' and kind || path || ';'
          and to_position is null and from_position <= :at
        offset 0
      ) h
      union all
      %s and to_position is not null
      """
          .formatted(OF_POOLS);
  private static final String HOLDERS =
      """
      select resource, holder, counters from (select min(resource) as resource, holder from (%s) held
        group by holder, split_part(resource, ':', 2), split_part(resource, ':', 3), split_part(resource, ':', 4)
      ) h left join lateral (
        select counters from (select * from views.shares where id = substr(holder, 7) offset 0) named
        where view_id = :view and from_position <= :at and coalesce(to_position > :at, true) offset 0
      ) s on true
      """;

  private final PoolDevices devices = PoolDevices.ofNewestGeneration();
  private final Set<String> sets = new HashSet<>();
  private final Map<String, Quantity> totals = new HashMap<>();
  private final Set<String> drawnOn = new HashSet<>();
  private final Set<String> earmarked = new HashSet<>();
  private final CounterBook held = new CounterBook();
  private final CounterBook heldOrKept = new CounterBook();
  private boolean repeatsASet;
  private boolean valid;

  private CounterPool() {}

  static Map<PoolId, CounterPool> load(Reading reading, Set<PoolId> ids, Set<DeviceId> earmarked) {
    Map<PoolId, CounterPool> pools = new HashMap<>();
    if (ids.isEmpty()) {
      return pools;
    }
    ids.forEach(id -> pools.put(id, new CounterPool()));
    Map<String, Object> values =
        Map.of(
            "view",
            reading.view().id(),
            "at",
            reading.moment(),
            "paths",
            ids.stream().map(PoolId::path).toArray(String[]::new));
    reading
        .sql()
        .sql(SLICES)
        .params(values)
        .query(
            row -> {
              SliceRow slice = SliceRow.read(row);
              requireNonNull(pools.get(slice.pool())).add(slice);
            });
    reading
        .sql()
        .sql(HOLDERS.formatted(ids.size() > MAX_LOOKUPS ? OF_POOLS : LOOKED_UP))
        .params(values)
        .query(
            row -> {
              DeviceResource resource = DeviceResource.parse(row.getString(1));
              if (resource != null) {
                requireNonNull(pools.get(PoolId.of(resource.device())))
                    .hold(
                        resource.device().device(),
                        row.getString(2),
                        CounterBook.read(row.getString(3)));
              }
            });
    for (DeviceId device : earmarked) {
      CounterPool pool = pools.get(PoolId.of(device));
      if (pool != null) {
        pool.earmarked.add(device.device());
        pool.heldOrKept.hold(device.device(), "earmark", List.of());
      }
    }
    pools.values().forEach(CounterPool::settle);
    return pools;
  }

  private void add(SliceRow slice) {
    devices.put(slice);
    slice.counters().forEach(set -> repeatsASet |= !sets.add(set.name()));
    totals.putAll(CounterBook.flatten(slice.counters()));
    slice
        .devices()
        .forEach(device -> drawnOn.addAll(CounterBook.flatten(device.consumesCounters()).keySet()));
  }

  private void hold(String device, String holder, List<CounterSet> recorded) {
    held.hold(device, holder, recorded);
    heldOrKept.hold(device, holder, recorded);
  }

  private void settle() {
    devices.settle();
    held.settleAll(devices);
    heldOrKept.settleAll(devices);
    valid = !repeatsASet && totals.keySet().containsAll(drawnOn);
  }

  /** False if it names a set twice, or a device draws on a counter that it lacks. */
  boolean isValid() {
    return valid;
  }

  Quantity total(String counter) {
    return totals.getOrDefault(counter, Quantity.ZERO);
  }

  /** Negative where it is overcommitted. */
  Quantity left(String counter) {
    return total(counter).withValue(total(counter).value().subtract(held.taken(counter).value()));
  }

  /** Why the counters allow a device no further share, if they do not. A held one has paid. */
  @Nullable Rule obstacle(DeviceTotals device, boolean isHeld) {
    Rule obstacle = null;
    for (Map.Entry<String, Quantity> draw :
        CounterBook.flatten(device.consumesCounters()).entrySet()) {
      Quantity needed = isHeld ? Quantity.ZERO : draw.getValue();
      if (needed.exceeds(left(draw.getKey()))) {
        return Rule.COUNTER;
      }
      Quantity kept = heldOrKept.taken(draw.getKey());
      if ((earmarked.contains(device.name()) ? kept : kept.plus(needed))
          .exceeds(total(draw.getKey()))) {
        obstacle = Rule.EARMARK;
      }
    }
    return obstacle;
  }
}
