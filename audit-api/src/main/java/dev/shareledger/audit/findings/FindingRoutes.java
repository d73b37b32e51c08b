package dev.shareledger.audit.findings;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;

/** Lists the findings that held at a moment, oldest first. */
@RestController
public final class FindingRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(
          EnumSet.of(
              Term.SHARE, Term.CLAIM, Term.POD, Term.TENANT, Term.NODE, Term.POOL, Term.DEVICE),
          "kind",
          "at",
          "atPosition");
  private static final List<String> KINDS =
      Arrays.stream(Finding.Kind.values()).map(Finding.Kind::toString).toList();

  private static final String FINDINGS =
      """
      select finding, cause from views.findings_at(:view, :at)
      where since_position >= :since and (since_position, kind, subject) > (:since, :afterKind, :afterSubject)
        and (:anyTenant or tenant = any(:tenants)) and kind = coalesce(:kind, kind)
        and (:node::text is null or :node = finding #>> '{facts,node}')
        and (:share::text is null or :share = finding #>> '{facts,shareId}')
        and (:claim::text is null or :claim = finding #>> '{facts,claim}')
        and (:pod::text is null or :pod = finding #>> '{facts,pod}')
        and (:pool::text is null or :pool = finding #>> '{facts,pool}')
        and (:device::text is null or :device in (finding #>> '{facts,device}', finding #>> '{facts,deviceUuid}'))
        and %s
      order by since_position, kind, subject
      limit :limit
      """
          .formatted(Counting.CONDITION);

  private record Row(Finding finding, Finding.Cause cause) {
    String key() {
      return cause.position() + " " + finding.kind() + " " + finding.subject();
    }
  }

  private final Views views;

  FindingRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/findings")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Scope scope = Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    String kind = query.oneOf("kind", KINDS);
    Paging paging = Paging.of(query, "findings", "[0-9]{1,18} \\S+ \\S+");
    views.report(
        cluster,
        query,
        Gaps.Extent.NOW,
        response,
        reading -> {
          Instant asOf =
              requireNonNullElseGet(Gaps.timeOf(reading, query, "at"), query.anchor()::now);
          List<Row> rows = find(reading, filters, kind, Counting.at(reading, asOf), paging);
          List<Row> page = rows.subList(0, Math.min(rows.size(), paging.limit()));

          return Replies.list(
              page,
              paging.cursor(rows.size() > page.size() ? page.get(page.size() - 1).key() : null),
              (out, row) -> write(out, row, asOf, scope.isAll()));
        });
  }

  private static List<Row> find(
      Reading reading, Filters filters, @Nullable String kind, Counting counting, Paging paging) {
    String[] after = (paging.key().isEmpty() ? "0  " : paging.key()).split(" ", -1);
    return reading
        .sql()
        .sql(FINDINGS)
        .params(counting.parameters())
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .param("since", Long.parseLong(after[0]))
        .param("afterKind", after[1])
        .param("afterSubject", after[2])
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .param("kind", kind, Types.VARCHAR)
        .param("share", filters.get(Term.SHARE), Types.VARCHAR)
        .param("claim", filters.get(Term.CLAIM), Types.VARCHAR)
        .param("pod", filters.get(Term.POD), Types.VARCHAR)
        .param("node", filters.get(Term.NODE), Types.VARCHAR)
        .param("pool", filters.get(Term.POOL), Types.VARCHAR)
        .param("device", filters.get(Term.DEVICE), Types.VARCHAR)
        .param("limit", paging.limit() + 1)
        .query(
            (row, n) ->
                new Row(
                    LedgerJson.MAPPER.readValue(row.getString(1), Finding.class),
                    LedgerJson.MAPPER.readValue(row.getString(2), Finding.Cause.class)))
        .list();
  }

  private static void write(JsonGenerator out, Row row, Instant asOf, boolean seesAll) {
    Finding finding = row.finding();
    Finding.Cause cause = row.cause();
    out.writeStartObject();
    out.writeStringProperty("kind", finding.kind().toString());
    Instant since = requireNonNullElse(finding.since(), cause.time());
    out.writeStringProperty("since", since.toString());
    out.writeNumberProperty("ageSeconds", Math.max(0, Duration.between(since, asOf).toSeconds()));
    out.writeStringProperty("detail", finding.detail());
    LedgerJson.writeOptional(out, "tenant", finding.tenant());
    finding.facts().forEach(out::writeStringProperty);
    // The event need not be the tenant's own, and what its actor wrote may be about anyone.
    out.writePOJOProperty("cause", seesAll ? cause : Map.of("position", cause.position()));
    out.writeEndObject();
  }
}
