package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.store.view.Term;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.type.TypeReference;

/** The devices that there were at a query's moment: those of each pool's newest generation. */
final class Fleet {
  private static final TypeReference<List<Map<String, Attribute>>> ATTRIBUTES =
      new TypeReference<>() {};

  // A pool is out of use if it lacks slices, or if two of them list a device. The first keeps it.
  // The pools with counters are named too, since only those need a closer look.
  private static final String FAULTS =
      """
      with newest as (
        select * from (
          select name, driver, pool, generation, slice_count, device_names, has_counters,
            max(generation) over (partition by driver, pool) as newest,
            count(*) over (partition by driver, pool, generation) as slices
          from views.slices_at(:view, :at) where pool = coalesce(:pool, pool)
        ) slices where generation = newest
      )
      select distinct driver, pool, null, null, true from newest where slice_count <> slices
      union all
      select distinct driver, pool, null, null, false from newest where has_counters
      union all
      select driver, pool, device, min(name), true from newest, string_to_table(device_names, ' ') as device
      where slices > 1 group by driver, pool, device having count(*) > 1
      """;
  // A slice comes once for each node that it has devices on.
  private static final String SLICES =
      """
      select home, %2$s from (
        select *, max(generation) over (partition by driver, pool) as newest
        from views.slices_at(:view, :at) where pool = coalesce(:pool, pool)
      ) slices, string_to_table(device_nodes, ' ') as home
      where generation = newest and home = coalesce(:node, home) and (%1$s) >= (:after)
      order by %1$s, name
      """;

  /** Takes the devices of one slice and node at a time. */
  interface Visitor {
    /**
     * Returns whether to go on.
     *
     * @param described the same devices as selectors see them, if that was asked for
     */
    boolean visit(List<Slot> slots, List<Device> described);
  }

  private final Reading reading;
  private final Filters filters;
  private final Set<PoolId> faultyPools = new HashSet<>();
  private final Map<DeviceId, String> firstSlices = new HashMap<>();
  private final Set<PoolId> poolsWithCounters = new HashSet<>();
  private final OpenNodes nodes;
  private final Overlays overlays;

  /** The slices that come more than once, so that each is read only the first time. */
  private final Map<String, Contents> spread = new HashMap<>();

  private record Contents(SliceRow slice, @Nullable List<Map<String, Attribute>> attributes) {}

  Fleet(Reading reading, Filters filters, SelectorEngine engine) {
    this.reading = reading;
    this.filters = filters;
    statement(FAULTS)
        .query(
            row -> {
              PoolId pool = new PoolId(row.getString(1), row.getString(2));
              (row.getBoolean(5) ? faultyPools : poolsWithCounters).add(pool);
              if (row.getString(3) != null) {
                firstSlices.put(pool.device(row.getString(3)), row.getString(4));
              }
            });
    nodes = new OpenNodes(this::statement);
    overlays = new Overlays(reading, engine);
  }

  private JdbcClient.StatementSpec statement(String sql) {
    return reading
        .sql()
        .sql(sql)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .param("node", filters.get(Term.NODE), Types.VARCHAR)
        .param("pool", filters.get(Term.POOL), Types.VARCHAR);
  }

  /** Visits the slices in the order of some columns, from given values of them on. */
  void visit(List<String> order, List<String> start, boolean describe, Visitor visitor) {
    boolean withAttributes = describe || overlays.runsSelectors();
    String columns = SliceRow.COLUMNS + (withAttributes ? ", attributes" : "");
    statement(SLICES.formatted(String.join(", ", order), columns))
        .param("after", start)
        .query(
            rows -> {
              boolean more = true;
              while (more && rows.next()) {
                more = visit(read(rows, withAttributes), rows.getString("home"), visitor);
              }
              return more;
            });
  }

  private Contents read(ResultSet row, boolean withAttributes) throws SQLException {
    Contents contents = spread.get(row.getString("name"));
    if (contents == null) {
      contents =
          new Contents(
              SliceRow.read(row),
              withAttributes
                  ? LedgerJson.MAPPER.readValue(row.getString("attributes"), ATTRIBUTES)
                  : null);
      if (contents.slice().reaches().size() > 1) {
        spread.put(contents.slice().name(), contents);
      }
    }
    return contents;
  }

  private boolean visit(Contents contents, String node, Visitor visitor) {
    SliceRow slice = contents.slice();
    List<Map<String, Attribute>> attributes = contents.attributes();
    List<Slot> slots = new ArrayList<>();
    List<Device> described = new ArrayList<>();
    for (int i = 0; i < slice.devices().size(); i++) {
      DeviceTotals device = slice.devices().get(i);
      DeviceId id = slice.pool().device(device.name());
      if (SliceRow.nodeOf(slice.reachOf(i)).equals(node)
          && isWanted(device)
          && firstSlices.getOrDefault(id, slice.name()).equals(slice.name())) {
        Device seen = attributes == null ? null : device.with(attributes.get(i));
        slots.add(slot(slice.reachOf(i), id, device, seen));
        if (seen != null) {
          described.add(seen);
        }
      }
    }
    return slots.isEmpty() || visitor.visit(slots, described);
  }

  private Slot slot(Reach reach, DeviceId id, DeviceTotals device, @Nullable Device described) {
    PoolId pool = PoolId.of(id);
    Rule closed = nodes.obstacleTo(reach);
    return new Slot(
        reach,
        id,
        device,
        closed != null ? closed : faultyPools.contains(pool) ? Rule.POOL : null,
        overlays.taints(id, device, described),
        overlays.reserve(id, described),
        poolsWithCounters.contains(pool));
  }

  private boolean isWanted(DeviceTotals device) {
    String wanted = filters.get(Term.DEVICE);
    return wanted == null || wanted.equals(device.name()) || wanted.equals(device.uuid());
  }
}
