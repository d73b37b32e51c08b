package dev.shareledger.audit.nominations;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports on nominations by priority and algorithm, beside the pods that had none. */
@RestController
public final class NominationReportRoutes {
  private static final Set<String> PARAMETERS =
      Set.of("tenant", "atLeast", "from", "to", "fromPosition", "toPosition");
  private static final int MAX_ROWS = 20_000;
  private static final String SUMS =
      """
      select priority, algorithm, kind, cause, obstacle, count(*), count(*) filter (where conflict),
        percentile_disc(array[0.5, 0.99, 1]) within group (order by micros),
        percentile_disc(array[0.5, 0.99, 1]) within group (order by filter_micros)
      from views.nominations
      where view_id = :view and position between :first and :last and (:anyTenant or tenant = any(:tenants))
      group by 1, 2, 3, 4, 5 order by priority desc, algorithm limit :limit
      """;

  private final Views views;

  NominationReportRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/nominations")
  void report(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    views.report(
        cluster,
        query,
        Gaps.Extent.ALL_TIME,
        response,
        reading -> Replies.list(figures(reading, filters), null, (out, each) -> each.write(out)));
  }

  private static List<NominationFigures> figures(Reading reading, Filters filters) {
    Map<List<Object>, NominationFigures> groups = new LinkedHashMap<>();
    reading
        .sql()
        .sql(SUMS)
        .param("view", reading.view().id())
        .param("first", reading.window().first())
        .param("last", reading.last())
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .param("limit", MAX_ROWS + 1)
        .query(
            row -> {
              if (row.getRow() > MAX_ROWS) {
                throw Problem.invalid(
                    "from",
                    "leaves more than "
                        + MAX_ROWS
                        + " sums in the report; ask for a shorter time or one tenant");
              }
              int priority = row.getInt(1);
              String algorithm = row.getString(2);
              groups
                  .computeIfAbsent(
                      List.of(priority, algorithm),
                      unused -> new NominationFigures(priority, algorithm))
                  .add(row);
            });
    return List.copyOf(groups.values());
  }
}
