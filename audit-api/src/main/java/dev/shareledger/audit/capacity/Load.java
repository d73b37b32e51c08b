package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.DeviceTotals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What is held of one device, and what is kept of it for waiting claims. */
final class Load {
  // Beyond this many devices, reading every holding is quicker than looking each device up.
  private static final int MAX_LOOKUPS = 10_000;

  private static final String ALL =
      "select resource, holder, amount from views.holdings_at(:view, :at)";
  // Every resource of a device is its path after one of three kinds, or that and a capacity.
  private static final String SOME =
      """
      select h.* from unnest(:paths) as e(path) cross join lateral (values
        ('device:' || path, 'device:' || path), ('shares:' || path, 'shares:' || path),
        ('capacity:' || path || ':', 'capacity:' || path || ';')
      ) as range(low, high) cross join lateral (
        select resource, holder, amount from views.holdings
        where view_id = :view and resource between low and high and to_position is null and from_position <= :at
        offset 0
      ) h
      union all
      select resource, holder, amount from views.holdings_at(:view, :at)
      where to_position is not null
        and split_part(resource, ':', 2) || ':' || split_part(resource, ':', 3) || ':' || split_part(resource, ':', 4)
          = any(:paths)
      """;

  private static final String EARMARKS =
      "select facts from views.objects_at(:view, 'Earmark', :at)";

  private final Set<String> holders = new HashSet<>(4);
  private final Map<String, BigDecimal> amounts = new HashMap<>(4);
  private final List<Earmark.Part> kept = new ArrayList<>(0);
  private boolean whole;

  /** The load of each of these devices at a query's moment. */
  static Map<DeviceId, Load> of(Reading reading, Set<DeviceId> devices) {
    Map<DeviceId, Load> loads = new HashMap<>();
    devices.forEach(device -> loads.put(device, new Load()));
    JdbcClient.StatementSpec query =
        devices.size() > MAX_LOOKUPS
            ? reading.sql().sql(ALL)
            : reading
                .sql()
                .sql(SOME)
                .param(
                    "paths", devices.stream().map(DeviceResource::pathOf).toArray(String[]::new));
    query
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .query(
            row -> {
              DeviceResource resource = DeviceResource.parse(row.getString(1));
              Load load = resource == null ? null : loads.get(resource.device());
              if (resource != null && load != null) {
                load.add(row.getString(2), resource, row.getBigDecimal(3));
              }
            });
    return loads;
  }

  /** What was kept for waiting claims at a query's moment, of any device. */
  static List<Earmark.Part> earmarks(Reading reading) {
    return reading
        .sql()
        .sql(EARMARKS)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .query((row, n) -> LedgerJson.MAPPER.readValue(row.getString(1), Earmark.class))
        .list()
        .stream()
        .flatMap(earmark -> earmark.parts().stream())
        .toList();
  }

  void keep(Earmark.Part part) {
    kept.add(part);
  }

  boolean isKeptWhole(DeviceTotals device) {
    return !kept.isEmpty()
        && (!device.shareable() || kept.stream().anyMatch(part -> !part.shared()));
  }

  BigDecimal kept(String driver, String capacity) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Earmark.Part part : kept) {
      sum =
          sum.add(
              requireNonNullElse(
                      QualifiedNames.find(part.amounts(), driver, capacity), Quantity.ZERO)
                  .value());
    }
    return sum;
  }

  private void add(String holder, DeviceResource resource, BigDecimal amount) {
    holders.add(holder);
    whole |= resource.whole();
    if (resource.capacity() != null) {
      amounts.merge(resource.capacity(), amount, BigDecimal::add);
    }
  }

  int shares() {
    return holders.size();
  }

  /** Either kind of holder may date from when the device was of the other kind. */
  boolean takes(DeviceTotals device) {
    return device.shareable() ? whole : !holders.isEmpty();
  }

  BigDecimal amount(String driver, String capacity) {
    return amounts.getOrDefault(QualifiedNames.canonical(driver, capacity), BigDecimal.ZERO);
  }
}
