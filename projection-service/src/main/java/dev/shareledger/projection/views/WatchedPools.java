package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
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

  /** Watches the pools of these slices, old and new, and those of these devices. */
  WatchedPools(ViewWriter view, List<ResourceSlice> slices, Collection<DeviceId> devices) {
    slices.forEach(slice -> watch(new PoolId(slice.driver(), slice.pool().name())));
    devices.forEach(device -> watch(PoolId.of(device)));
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
  }

  /** Replaces a slice, or deletes it, and returns the devices that this changes. */
  List<DeviceId> replace(String name, @Nullable SliceRow slice) {
    Set<PoolId> touched = new HashSet<>();
    PoolId before = poolOfSlice.remove(name);
    if (before != null) {
      pool(before).remove(name);
      touched.add(before);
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
