package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.Term;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/** The devices that there were at a query's moment: those of each pool's newest generation. */
final class Fleet {
  private static final TypeReference<List<DeviceTotals>> DEVICES = new TypeReference<>() {};
  private static final String SLICES =
      """
      select node, driver, pool, devices from (
        select *, max(generation) over (partition by driver, pool) as newest from views.slices_at(:view, :at)
      ) slices
      where generation = newest
        and node = coalesce(:node, node) and pool = coalesce(:pool, pool) and (%1$s) >= (:after)
      order by %1$s, name
      """;

  private Fleet() {}

  /** The rows after a key, each with its devices. */
  static Page<List<Slot>> page(
      Reading reading, Filters filters, Grouping grouping, String after, int limit) {
    int width = grouping.columns().size();
    List<String> start =
        after.isEmpty()
            ? Collections.nCopies(width, "")
            : List.of(after.split(" ")).subList(0, width);
    SortedMap<String, List<Slot>> rows = new TreeMap<>();
    Set<DeviceId> seen = new HashSet<>();
    try (Stream<List<Slot>> slices =
        reading
            .sql()
            .sql(SLICES.formatted(String.join(", ", grouping.columns())))
            .param("view", reading.view().id())
            .param("at", reading.moment())
            .param("after", start)
            .param("node", filters.get(Term.NODE), Types.VARCHAR)
            .param("pool", filters.get(Term.POOL), Types.VARCHAR)
            .query(Fleet::slots)
            .stream()) {
      List<String> previous = List.of();
      for (Iterator<List<Slot>> each = slices.filter(slots -> !slots.isEmpty()).iterator();
          each.hasNext(); ) {
        List<Slot> slots = each.next();
        List<String> columns = List.of(grouping.keyOf(slots.get(0)).split(" ")).subList(0, width);
        // Slices that agree in these columns may each add to the same rows, so stop only between
        // them.
        if (rows.size() > limit && !columns.equals(previous)) {
          break;
        }
        previous = columns;
        for (Slot slot : slots) {
          String key = grouping.keyOf(slot);
          if (key.compareTo(after) > 0
              && isNamed(slot, filters.get(Term.DEVICE))
              && seen.add(slot.id())) {
            rows.computeIfAbsent(key, unused -> new ArrayList<>()).add(slot);
          }
        }
      }
    }
    return Page.first(limit, rows);
  }

  private static boolean isNamed(Slot slot, @Nullable String device) {
    return device == null
        || device.equals(slot.id().device())
        || device.equals(slot.totals().uuid());
  }

  private static List<Slot> slots(ResultSet row, int number) throws SQLException {
    String node = row.getString("node");
    String driver = row.getString("driver");
    String pool = row.getString("pool");
    return LedgerJson.MAPPER.readValue(row.getString("devices"), DEVICES).stream()
        .map(device -> new Slot(node, new DeviceId(driver, pool, device.name()), device))
        .toList();
  }
}
