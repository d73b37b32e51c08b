package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some pools as they stood before a batch, which then follow its slices. */
final class WatchedPools {
  // The inner queries name one column alone, so that only its index can serve them.
  private static final String POOLS_OF_SLICES =
      """
      with v as (select ?::integer as id)
      select driver, pool from v, unnest(?::text[]) as e(wanted), lateral (
        select view_id, driver, pool from views.slices where name = e.wanted and to_time is null offset 0
      ) s where view_id = v.id
      """;
  private static final String SLICES_OF_POOLS =
      """
      with v as (select ?::integer as id)
      select %s from v, unnest(?::text[]) as e(wanted), lateral (
        select * from views.slices where pool = e.wanted and coalesce(to_position, -1) < 0 offset 0
      ) s where view_id = v.id
      """
          .formatted(SliceRow.COLUMNS);

  private final Map<PoolId, PoolDevices> pools = new HashMap<>();
  private final Map<String, PoolId> poolOfSlice = new HashMap<>();

  private final List<SliceRow> before = new ArrayList<>();
  private final Set<PoolId> withCounters = new HashSet<>();

  /** Watches the pools of these slices, old and new, and some others. */
  WatchedPools(ViewWriter view, List<ResourceSlice> slices, Collection<PoolId> others) {
    slices.forEach(slice -> watch(new PoolId(slice.driver(), slice.pool().name())));
    others.forEach(this::watch);
    // Under a new UID, a slice may have left another pool.
    Lookup.each(
        view,
        POOLS_OF_SLICES,
        slices.stream().map(ResourceSlice::name).distinct().toList(),
        row -> watch(new PoolId(row.getString(1), row.getString(2))));
    Lookup.each(
        view,
        SLICES_OF_POOLS,
        pools.keySet().stream().map(PoolId::name).distinct().toList(),
        row -> {
          SliceRow slice = SliceRow.read(row);
          if (pools.containsKey(slice.pool())) {
            before.add(slice);
            put(slice);
          }
        });
    pools.values().forEach(PoolDevices::settle);
  }

  private void watch(PoolId pool) {
    pools.computeIfAbsent(pool, unused -> PoolDevices.lastKnown());
  }

  private void put(SliceRow slice) {
    poolOfSlice.put(slice.name(), slice.pool());
    pool(slice.pool()).put(slice);
    if (!slice.counters().isEmpty()) {
      withCounters.add(slice.pool());
    }
  }

  /** The pools that have had counters at any time so far, with their slices before the batch. */
  Map<PoolId, List<SliceRow>> withCounters() {
    Map<PoolId, List<SliceRow>> found = new HashMap<>();
    withCounters.forEach(pool -> found.put(pool, new ArrayList<>()));
    before.stream()
        .filter(slice -> withCounters.contains(slice.pool()))
        .forEach(slice -> requireNonNull(found.get(slice.pool())).add(slice));
    return found;
  }

  /** Replaces a slice, or deletes it, and returns the devices that this changes. */
  List<DeviceId> replace(String name, @Nullable SliceRow slice) {
    Set<PoolId> touched = new HashSet<>();
    PoolId left = poolOfSlice.remove(name);
    if (left != null) {
      pool(left).remove(name);
      touched.add(left);
    }
    if (slice != null) {
      put(slice);
      touched.add(slice.pool());
    }
    return touched.stream().flatMap(id -> pool(id).settle().stream().map(id::device)).toList();
  }

  boolean covers(DeviceId device) {
    return pools.containsKey(PoolId.of(device));
  }

  PoolDevices.@Nullable Listed find(DeviceId device) {
    return pool(PoolId.of(device)).find(device.device());
  }

  private PoolDevices pool(PoolId id) {
    return requireNonNull(pools.get(id));
  }
}
