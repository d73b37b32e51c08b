package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Goods;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.NodeFacts;
import dev.shareledger.store.view.NodeResource;
import dev.shareledger.store.view.SliceRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the slices or nodes, and the holdings, of a window into a sweep. */
final class WindowRows {
  // Amounts come from charges alone. A holder that is no share has no class, claim or labels.
  private static final String ROWS =
      """
      select r.*%s from (
        select greatest(from_position, :low) as began, false as is_holding, to_position,
          (extract(epoch from from_time) * 1e6)::bigint as from_micros, (extract(epoch from to_time) * 1e6)::bigint as to_micros,
          null as holder, null as resource, null as quantity, null as tenant, from_position, %s
        from views.slices_during(:view, :low, :high)
        where driver = coalesce(:driver, driver) and pool = coalesce(:pool, pool)
        union all
        select greatest(from_position, :low), true, to_position,
          (extract(epoch from from_time) * 1e6)::bigint, (extract(epoch from to_time) * 1e6)::bigint,
          holder, resource, quantity, tenant, from_position, null, null, null, null, null, null, null, null, null
        from views.holdings_during(:view, :low, :high)
        where not starts_with(holder, 'pod:') and (:anyTenant or tenant = any(:tenants))
          and (:driver::text is null or split_part(resource, ':', 2) = :driver)
          and (:pool::text is null or split_part(resource, ':', 3) = :pool)
        order by began, is_holding, from_position offset 0
      ) r
      left join lateral (
        select device_class, claim, from_position as granted from views.shares
        where :described and holder like 'share:%%' and id = substr(holder, 7) and view_id = :view
          and from_position <= r.from_position and coalesce(to_position > r.from_position, true) limit 1
      ) s on true
      where not is_holding
        or ((:class::text is null or device_class = :class) and (:claim::text is null or claim = :claim))
      order by began, is_holding, from_position
      """;
  // What a resize only waits for is not held, and so is left out.
  private static final String OF_NODES =
      """
      select r.*%s from (
        select greatest(from_position, :low) as began, false as is_holding, to_position,
          (extract(epoch from from_time) * 1e6)::bigint as from_micros,
          (extract(epoch from to_time) * 1e6)::bigint as to_micros,
          null as holder, null as resource, null as quantity, null as tenant, from_position,
          name as node, facts as node_facts
        from views.objects_during(:view, 'Node', :low, :high) where name = coalesce(:node, name)
        union all
        select greatest(from_position, :low), true, to_position,
          (extract(epoch from from_time) * 1e6)::bigint, (extract(epoch from to_time) * 1e6)::bigint,
          holder, resource, quantity, tenant, from_position, split_part(resource, ':', 2), null
        from views.holdings_during(:view, :low, :high)
        where starts_with(resource, 'node:') and (:anyTenant or tenant = any(:tenants))
          and (:node::text is null or split_part(resource, ':', 2) = :node)
          and (:pod::text is null or split_part(holder, ':', 3) = :pod)
        order by began, is_holding, from_position offset 0
      ) r
      left join lateral (
        select facts as pod_labels, from_position as granted from views.objects
        where :described and view_id = :view and kind = 'Placement'
          and name = tenant || '/' || split_part(holder, ':', 3) and from_position <= r.from_position
        order by from_position desc limit 1
      ) p on true
      order by began, is_holding, from_position
      """;
  private static final String LABEL =
      "(select labels ->> :key%1$d from views.labels where view_id = :view and position = granted)";
  private static final String TENANT_LABEL =
      """
      (select case when to_position is null or to_position > coalesce(granted, r.from_position) then facts -> 'labels' ->> :key%1$d end
        from views.objects where view_id = :view and kind = 'Namespace' and name = tenant
         and from_position <= coalesce(granted, r.from_position)
        order by from_position desc limit 1)""";

  private final UsageQuery query;
  private final boolean ofNodes;
  private final Span span;
  private final Sweep sweep;
  private final long start;
  private final long end;
  private final List<String> groupColumns = new ArrayList<>();
  private long read;

  WindowRows(UsageQuery query, Span span) {
    this.query = query;
    ofNodes = query.goods() == Goods.NODES;
    this.span = span;
    sweep = new Sweep(query.hasTotals());
    start = nanos(span.from());
    end = nanos(span.to());
  }

  /** No event is older than 1970, and nanoseconds reach only a few centuries from there. */
  private static long nanos(Instant time) {
    return time.isBefore(Instant.EPOCH) ? 0 : ChronoUnit.NANOS.between(Instant.EPOCH, time);
  }

  UsageReport report(Reading reading) {
    Map<String, Object> keys = new HashMap<>();
    StringBuilder columns = new StringBuilder();
    for (Dimension dimension : query.groupBy()) {
      String name = "value" + keys.size();
      groupColumns.add(name);
      columns.append(", " + column(dimension.kind()).formatted(keys.size()) + " as " + name);
      keys.put("key" + keys.size(), dimension.key());
    }
    reading
        .sql()
        .sql(ofNodes ? OF_NODES.formatted(columns) : ROWS.formatted(columns, SliceRow.COLUMNS))
        .params(keys)
        .param("view", reading.view().id())
        .param("low", span.low())
        .param("high", span.high())
        .param("anyTenant", query.tenants().isAll())
        .param(
            "tenants",
            requireNonNullElse(query.tenants().only(), Set.<String>of()).toArray(String[]::new))
        .param("driver", query.driver(), Types.VARCHAR)
        .param("pool", query.pool(), Types.VARCHAR)
        .param("class", query.deviceClass(), Types.VARCHAR)
        .param("claim", query.claim(), Types.VARCHAR)
        .param("node", query.node(), Types.VARCHAR)
        .param("pod", query.pod(), Types.VARCHAR)
        .param("described", query.describesHolders())
        .query(this::take);
    return sweep.finish(end);
  }

  private String column(Dimension.Kind kind) {
    return switch (kind) {
      case TENANT -> "tenant";
      case CLASS -> "device_class";
      case CLAIM -> "claim";
      case POD -> "split_part(holder, ':', 3)";
      case NODE -> "node";
      case LABEL -> ofNodes ? "pod_labels ->> :key%1$d" : LABEL;
      case TENANT_LABEL -> TENANT_LABEL;
    };
  }

  private void take(ResultSet row) throws SQLException {
    read++;
    Sweep.Tick from = tick(row.getLong("began"), row.getLong("from_micros"));
    long ended = row.getLong("to_position");
    Sweep.Tick to =
        row.wasNull() || ended > span.high() ? null : tick(ended, row.getLong("to_micros"));
    if (from.nanos() == (to == null ? end : to.nanos())) {
      return;
    }
    if (!row.getBoolean("is_holding")) {
      if (ofNodes) {
        sweep.node(row.getString("node"), NodeFacts.read(row.getString("node_facts")), from, to);
      } else {
        sweep.slice(SliceRow.read(row), from, to);
      }
      return;
    }
    NodeResource ofNode = NodeResource.parse(row.getString("resource"));
    DeviceResource resource =
        ofNode == null ? DeviceResource.parse(row.getString("resource")) : Sweep.meterOf(ofNode);
    if (resource != null) {
      StringBuilder key = new StringBuilder();
      for (String column : groupColumns) {
        UsageReport.extend(key, row.getString(column));
      }
      sweep.holding(
          key.toString(),
          row.getString("holder"),
          resource,
          Quantity.parseStored(row.getString("quantity")),
          from,
          to);
    }
  }

  private Sweep.Tick tick(long position, long micros) {
    return new Sweep.Tick(position, Math.min(end, Math.max(start, micros * 1_000)));
  }

  long rowsRead() {
    return read;
  }
}
