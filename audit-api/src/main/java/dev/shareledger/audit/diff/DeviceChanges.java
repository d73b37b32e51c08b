package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.store.view.Term;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the devices and counters of two moments, a pool at a time, and only of pools whose
 * slices changed.
 */
final class DeviceChanges {
  private static final String SLICES =
      """
      select %s, later from (
        select *, bool_or(changed) over (partition by driver, pool) as pool_changed from (
          select *, false as later, coalesce(to_position <= :to, false) as changed from views.slices_at(:view, :from)
          union all
          select *, true, from_position > :from from views.slices_at(:view, :to)
        ) both_moments
        where (driver, pool) >= (:driver, :start) and pool = coalesce(:pool, pool)
      ) slices
      where pool_changed order by driver, pool
      """
          .formatted(SliceRow.COLUMNS);

  private record Version(SliceRow slice, boolean later) {}

  private DeviceChanges() {}

  /** By driver, pool and name, from a key on. An empty key is the start. */
  static List<Change> find(
      Reading reading,
      Filters filters,
      Set<String> kinds,
      long from,
      long to,
      String key,
      int limit) {
    String[] start = (key.isEmpty() ? "   " : key).split(" ", -1);
    List<Change> changes = new ArrayList<>();
    try (Stream<Version> rows =
        reading
            .sql()
            .sql(SLICES)
            .param("view", reading.view().id())
            .param("from", from)
            .param("to", to)
            .param("driver", start[1])
            .param("start", start[2])
            .param("pool", filters.get(Term.POOL), Types.VARCHAR)
            .query((row, n) -> new Version(SliceRow.read(row), row.getBoolean("later")))
            .stream()) {
      Iterator<Version> versions = rows.iterator();
      Version next = versions.hasNext() ? versions.next() : null;
      while (next != null && changes.size() < limit) {
        PoolId pool = next.slice().pool();
        List<Version> ofPool = new ArrayList<>();
        while (next != null && next.slice().pool().equals(pool)) {
          ofPool.add(next);
          next = versions.hasNext() ? versions.next() : null;
        }
        compare(pool, ofPool, kinds)
            .filter(change -> change.key().compareTo(key) >= 0 && change.matches(filters))
            .limit(limit - changes.size())
            .forEach(changes::add);
      }
    }
    return changes;
  }

  private static Stream<PoolChange> compare(
      PoolId pool, List<Version> versions, Set<String> kinds) {
    PoolDevices before = PoolDevices.ofNewestGeneration();
    PoolDevices after = PoolDevices.ofNewestGeneration();
    versions.forEach(version -> (version.later() ? after : before).put(version.slice()));
    List<PoolChange> changes = new ArrayList<>();
    if (kinds.contains(DeviceChange.KIND)) {
      differing(before, after, PoolDevices::settle, PoolDevices::find)
          .forEach(
              name ->
                  changes.add(
                      new DeviceChange(pool.device(name), before.find(name), after.find(name))));
    }
    if (kinds.contains(CounterSetChange.KIND)) {
      differing(before, after, PoolDevices::settleCounters, PoolDevices::findCounters)
          .forEach(
              name ->
                  changes.add(
                      new CounterSetChange(
                          pool, name, before.findCounters(name), after.findCounters(name))));
    }
    return changes.stream();
  }

  private static Stream<String> differing(
      PoolDevices before,
      PoolDevices after,
      Function<PoolDevices, List<String>> names,
      BiFunction<PoolDevices, String, @Nullable Object> listed) {
    return Stream.concat(names.apply(before).stream(), names.apply(after).stream())
        .distinct()
        .sorted()
        .filter(name -> !Objects.equals(listed.apply(before, name), listed.apply(after, name)));
  }
}
