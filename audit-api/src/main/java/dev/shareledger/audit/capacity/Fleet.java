package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.store.view.Term;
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
  private static final String FAULTS =
      """
      with newest as (
        select * from (
          select name, driver, pool, generation, slice_count, device_names,
            max(generation) over (partition by driver, pool) as newest,
            count(*) over (partition by driver, pool, generation) as slices
          from views.slices_at(:view, :at) where pool = coalesce(:pool, pool)
        ) slices where generation = newest
      )
      select distinct driver, pool, null, null from newest where slice_count <> slices
      union all
      select driver, pool, device, min(name) from newest, string_to_table(device_names, ' ') as device
      where slices > 1 group by driver, pool, device having count(*) > 1
      """;
  private static final String SCHEDULABLE =
      """
      select name from views.objects_at(:view, 'Node', :at)
      where name = coalesce(:node, name) and facts ->> 'unschedulable' = 'false'
      """;
  private static final String SLICES =
      """
      select %2$s from (
        select *, max(generation) over (partition by driver, pool) as newest
        from views.slices_at(:view, :at) where pool = coalesce(:pool, pool)
      ) slices
      where generation = newest and node = coalesce(:node, node) and (%1$s) >= (:after)
      order by %1$s, name
      """;

  /** Takes the devices of one slice at a time. */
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
  private final Set<String> schedulable;

  Fleet(Reading reading, Filters filters) {
    this.reading = reading;
    this.filters = filters;
    statement(FAULTS)
        .query(
            row -> {
              PoolId pool = new PoolId(row.getString(1), row.getString(2));
              faultyPools.add(pool);
              if (row.getString(3) != null) {
                firstSlices.put(pool.device(row.getString(3)), row.getString(4));
              }
            });
    schedulable = statement(SCHEDULABLE).query((row, n) -> row.getString(1)).set();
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
    String columns = SliceRow.COLUMNS + (describe ? ", attributes" : "");
    statement(SLICES.formatted(String.join(", ", order), columns))
        .param("after", start)
        .query(
            rows -> {
              boolean more = true;
              while (more && rows.next()) {
                more =
                    visit(
                        SliceRow.read(rows),
                        describe
                            ? LedgerJson.MAPPER.readValue(rows.getString("attributes"), ATTRIBUTES)
                            : null,
                        visitor);
              }
              return more;
            });
  }

  private boolean visit(
      SliceRow slice, @Nullable List<Map<String, Attribute>> attributes, Visitor visitor) {
    Rule obstacle =
        !schedulable.contains(slice.node())
            ? Rule.NODE
            : faultyPools.contains(slice.pool()) ? Rule.POOL : null;
    List<Slot> slots = new ArrayList<>();
    List<Device> described = new ArrayList<>();
    for (int i = 0; i < slice.devices().size(); i++) {
      DeviceTotals device = slice.devices().get(i);
      DeviceId id = slice.pool().device(device.name());
      if (isWanted(device) && firstSlices.getOrDefault(id, slice.name()).equals(slice.name())) {
        slots.add(new Slot(slice.node(), id, device, obstacle));
        if (attributes != null) {
          described.add(device.with(attributes.get(i)));
        }
      }
    }
    return slots.isEmpty() || visitor.visit(slots, described);
  }

  private boolean isWanted(DeviceTotals device) {
    String wanted = filters.get(Term.DEVICE);
    return wanted == null || wanted.equals(device.name()) || wanted.equals(device.uuid());
  }
}
