package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.CounterBook;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Follows the pools that have counters through a batch. */
final class CounterFindings {
  // Every resource of a pool is its path after one of three kinds, and then more.
  private static final String HOLDINGS =
      """
      with v as (select ?::integer as id)
      select resource, quantity, holder, counters
      from v cross join unnest(?::text[]) as e(path)
      cross join unnest('{device:,shares:,capacity:}'::text[]) as k(kind) cross join lateral (
        select resource, quantity, holder from views.holdings
        where view_id = v.id and resource between kind || path || ':' and kind || path || ';'
          and to_position is null offset 0
      ) h left join lateral (
        select * from (
          select view_id, to_position, counters from views.shares where id = substr(holder, 7) offset 0
        ) named where view_id = v.id and to_position is null and holder like 'share:%' offset 0
      ) s on true
      """;

  private final Map<PoolId, CounterCheck> checks = new HashMap<>();
  private final Map<String, CounterCheck> bySlice = new HashMap<>();

  /** Takes the pools' slices as they stood before the batch. */
  CounterFindings(ViewWriter view, OpenFindings findings, Map<PoolId, List<SliceRow>> pools) {
    pools.forEach(
        (id, slices) -> {
          CounterCheck check = new CounterCheck(id, slices, findings);
          checks.put(id, check);
          slices.forEach(slice -> bySlice.put(slice.name(), check));
        });
    findings.load(pools.keySet().stream().map(CounterCheck::placeOf).toList());
    Lookup.each(
        view,
        HOLDINGS,
        pools.keySet().stream().map(PoolId::path).toList(),
        row -> {
          DeviceResource resource = requireNonNull(DeviceResource.parse(row.getString("resource")));
          requireNonNull(checks.get(PoolId.of(resource.device())))
              .charge(
                  row.getString("holder"),
                  resource,
                  Quantity.parseStored(row.getString("quantity")),
                  CounterBook.read(row.getString("counters")));
        });
    checks.values().forEach(CounterCheck::start);
  }

  void take(DeviceEvent event) {
    if (checks.isEmpty()) {
      return;
    }
    if (event.slice() == null) {
      charge(event);
      return;
    }
    String name = event.slice().name();
    SliceRow after = event.after();
    CounterCheck joined = after == null ? null : checks.get(after.pool());
    CounterCheck left = joined == null ? bySlice.remove(name) : bySlice.put(name, joined);
    Stream.of(left, joined)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(check -> check.replace(name, after, event));
  }

  private void charge(DeviceEvent event) {
    Map<CounterCheck, List<String>> changed = new HashMap<>();
    event
        .charges()
        .forEach(
            (device, charges) -> {
              CounterCheck check = checks.get(PoolId.of(device));
              if (check != null) {
                // Endings come last, or a resize that swaps all of a holder's charges would drop
                // its counters.
                for (DeviceEvent.Charged charge :
                    charges.stream()
                        .sorted(Comparator.comparing(each -> each.amount().isZero()))
                        .toList()) {
                  Share share = event.shareOf(charge.holder());
                  check.charge(
                      charge.holder(),
                      charge.resource(),
                      charge.amount(),
                      share == null ? List.of() : share.counters());
                }
                changed.computeIfAbsent(check, unused -> new ArrayList<>()).add(device.device());
              }
            });
    changed.forEach((check, devices) -> check.check(devices, event));
  }
}
