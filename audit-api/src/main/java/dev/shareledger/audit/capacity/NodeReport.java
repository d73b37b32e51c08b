package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.NodeFacts;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import java.math.BigDecimal;
import java.sql.Types;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JsonGenerator;

/** What pods take of the nodes' own resources, by node, by tenant or in all. */
final class NodeReport {
  private static final String NODES =
      """
      select name, facts, name in (select name from views.objects_at(:view, 'Closure', :at))
      from views.objects_at(:view, 'Node', :at)
      where name > :after and name = coalesce(:node, name) order by name limit :limit
      """;
  // A resource is named kind:node:name. Each kind is one range of the index.
  private static final String CHARGES =
      """
      select key, name, coalesce(sum(amount) filter (where kind = 'node:'), 0),
        coalesce(sum(amount) filter (where kind = 'awaited:'), 0)
      from (values ('node:'), ('awaited:')) kinds(kind), lateral (
        select case when :byTenant then tenant else split_part(resource, ':', 2) end collate "C" as key,
          split_part(resource, ':', 3) as name, amount
        from views.holdings_at(:view, :at)
        where resource between kind || coalesce(:node::text || ':', '') and kind || coalesce(:node::text || ';', '~')
          and (:anyTenant or tenant = any(:tenants))
        offset 0
      ) h
      where key > :after and (:last::text is null or key <= :last) group by key, name
      """;

  private record Charged(BigDecimal allocated, BigDecimal awaited) {
    static final Charged NOTHING = new Charged(BigDecimal.ZERO, BigDecimal.ZERO);
  }

  /** A node, or a tenant. One that is only charged offers nothing. */
  private static final class Row {
    private final String name;
    private final Map<String, Charged> charges = new HashMap<>();
    private NodeFacts facts = NodeFacts.ABSENT;
    private boolean closed;

    Row(String name) {
      this.name = name;
    }

    @Nullable Rule obstacle() {
      return facts.unschedulable() ? Rule.NODE : closed ? Rule.LOST : null;
    }

    long pods() {
      return charges.getOrDefault(Resources.PODS, Charged.NOTHING).allocated().longValue();
    }

    SortedMap<String, NodeFigures> figures() {
      SortedMap<String, NodeFigures> figures = new TreeMap<>();
      Stream.concat(facts.allocatable().keySet().stream(), charges.keySet().stream())
          .forEach(resource -> figures.computeIfAbsent(resource, this::figuresOf));
      return figures;
    }

    private NodeFigures figuresOf(String resource) {
      Charged charged = charges.getOrDefault(resource, Charged.NOTHING);
      return NodeFigures.of(
          facts.total(resource),
          facts.amount(resource, charged.allocated()),
          facts.amount(resource, charged.awaited()),
          obstacle() == null);
    }
  }

  private final Reading reading;
  private final Filters filters;
  private final Paging paging;
  private final @Nullable Target target;
  private final NavigableMap<String, Row> rows = new TreeMap<>();

  NodeReport(Reading reading, Filters filters, Paging paging, @Nullable Target target) {
    this.reading = reading;
    this.filters = filters;
    this.paging = paging;
    this.target = target;
  }

  byte[] by(String grouping) {
    return switch (grouping) {
      case "node" -> byNode();
      case "tenant" -> byTenant();
      default -> ofCluster();
    };
  }

  private byte[] byNode() {
    loadNodes(paging.limit() + 1);
    loadCharges(false, rows.size() > paging.limit() ? rows.lastKey() : null);
    Page<Row> page = Page.first(paging.limit(), rows);
    return Replies.list(
        page.items(),
        paging.cursor(page.last()),
        (out, row) -> {
          out.writeStartObject();
          out.writeStringProperty("node", row.name);
          LedgerJson.writeOptional(out, "obstacle", row.obstacle());
          writeFigures(out, List.of(row));
          out.writeEndObject();
        });
  }

  private byte[] ofCluster() {
    if (!paging.key().isEmpty()) {
      throw Problem.invalid("cursor", "is not the \"next\" of a page of this list");
    }
    loadNodes(Integer.MAX_VALUE);
    loadCharges(false, null);
    List<Collection<Row>> all = rows.isEmpty() ? List.of() : List.of(rows.values());
    return Replies.list(
        all,
        null,
        (out, nodes) -> {
          out.writeStartObject();
          out.writeNumberProperty("nodes", nodes.size());
          writeFigures(out, nodes);
          out.writeEndObject();
        });
  }

  private byte[] byTenant() {
    loadCharges(true, null);
    Page<Row> page = Page.first(paging.limit(), rows);
    return Replies.list(
        page.items(),
        paging.cursor(page.last()),
        (out, row) -> {
          out.writeStartObject();
          out.writeStringProperty("tenant", row.name);
          out.writeNumberProperty("pods", row.pods());
          out.writeObjectPropertyStart("capacity");
          row.figures()
              .forEach(
                  (name, figures) -> {
                    out.writeObjectPropertyStart(name);
                    out.writePOJOProperty("allocated", figures.allocated());
                    out.writePOJOProperty("awaited", figures.awaited());
                    out.writeEndObject();
                  });
          out.writeEndObject();
          out.writeEndObject();
        });
  }

  private void writeFigures(JsonGenerator out, Collection<Row> nodes) {
    SortedMap<String, NodeFigures> sums = new TreeMap<>();
    nodes.forEach(
        node ->
            node.figures()
                .forEach((name, figures) -> sums.merge(name, figures, NodeFigures::plus)));
    out.writeNumberProperty("pods", nodes.stream().mapToLong(Row::pods).sum());
    out.writeObjectPropertyStart("capacity");
    sums.forEach((name, figures) -> figures.write(out.writeName(name), target));
    out.writeEndObject();
  }

  private void loadNodes(int limit) {
    statement(NODES)
        .param("limit", limit)
        .query(
            result -> {
              Row row = rows.computeIfAbsent(result.getString(1), Row::new);
              row.facts = NodeFacts.read(result.getString(2));
              row.closed = result.getBoolean(3);
            });
  }

  /** Up to the row with the last name, if one is given. */
  private void loadCharges(boolean byTenant, @Nullable String last) {
    statement(CHARGES)
        .param("byTenant", byTenant)
        .param("last", last, Types.VARCHAR)
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .query(
            result -> {
              rows.computeIfAbsent(result.getString(1), Row::new)
                  .charges
                  .put(
                      result.getString(2),
                      new Charged(result.getBigDecimal(3), result.getBigDecimal(4)));
            });
  }

  private JdbcClient.StatementSpec statement(String text) {
    return reading
        .sql()
        .sql(text)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .param("after", paging.key())
        .param("node", filters.get(Term.NODE), Types.VARCHAR);
  }
}
