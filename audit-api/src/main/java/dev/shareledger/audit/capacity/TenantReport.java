package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Page;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each tenant holds, on devices that have since vanished too. */
final class TenantReport {
  // A resource is named kind:driver:pool:device, and then its capacity if it has one.
  private static final String HELD =
      """
      with held as materialized (
        select * from views.holdings_at(:view, :at)
        where not starts_with(holder, 'pod:') and tenant > :after and (:anyTenant or tenant = any(:tenants)) and (:anywhere or holder in (
          select 'share:' || id from views.shares_at(:view, :at)
          where (:node::text is null or node = :node) and pool = coalesce(:pool, pool)
            and coalesce(:device, device) in (device, device_uuid) and device_class = coalesce(:class, device_class)))
      ), tenants as (
        select tenant, count(distinct holder) as shares from held group by tenant order by tenant limit :limit
      )
      select tenant, shares, driver, name, amount, quantity from tenants left join (
        select tenant, split_part(resource, ':', 2) as driver, split_part(resource, ':', 5) as name,
          sum(amount) as amount, min(quantity) as quantity
        from held where resource like 'capacity:%' group by 1, 2, 3
      ) sums using (tenant)
      """;

  private record Row(String tenant, long shares, Sums<Quantity> sums) {}

  private TenantReport() {}

  static byte[] page(
      Reading reading, Filters filters, @Nullable String deviceClass, Paging paging) {
    boolean anywhere =
        deviceClass == null
            && Stream.of(Term.NODE, Term.POOL, Term.DEVICE)
                .allMatch(term -> filters.get(term) == null);

    SortedMap<String, Row> rows = new TreeMap<>();
    reading
        .sql()
        .sql(HELD)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .param("after", paging.key())
        .param("limit", paging.limit() + 1)
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .param("anywhere", anywhere)
        .param("class", deviceClass, Types.VARCHAR)
        .param("node", filters.get(Term.NODE), Types.VARCHAR)
        .param("pool", filters.get(Term.POOL), Types.VARCHAR)
        .param("device", filters.get(Term.DEVICE), Types.VARCHAR)
        .query(
            row -> {
              add(rows, row);
            });
    Page<Row> page = Page.first(paging.limit(), rows);
    return Replies.list(
        page.items(),
        paging.cursor(page.last()),
        (out, row) -> {
          out.writeStartObject();
          out.writeStringProperty("tenant", row.tenant());
          out.writeNumberProperty("shares", row.shares());
          out.writeObjectPropertyStart("capacity");
          row.sums()
              .byName()
              .forEach(
                  (name, allocated) -> out.writePOJOProperty(name, Map.of("allocated", allocated)));
          out.writeEndObject();
          out.writeEndObject();
        });
  }

  private static void add(Map<String, Row> rows, ResultSet result) throws SQLException {
    long shares = result.getLong("shares");
    Row row =
        rows.computeIfAbsent(
            result.getString("tenant"),
            tenant -> new Row(tenant, shares, new Sums<>(Quantity::plus)));
    if (result.getString("name") != null) {
      Quantity allocated =
          Quantity.parseStored(result.getString("quantity"))
              .withValue(result.getBigDecimal("amount"));
      row.sums().add(result.getString("driver"), result.getString("name"), allocated);
    }
  }
}
