package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.AuditSelectors;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.value.Page;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Lists devices together with their shares, a few nodes or pools at a time. */
@RestController
public final class FleetRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(
          EnumSet.of(Term.NODE, Term.POOL, Term.DEVICE), "groupBy", "class", "at", "atPosition");

  private final Views views;
  private final SelectorEngine selectors;

  FleetRoutes(Views views, AuditSelectors selectors) {
    this.views = views;
    this.selectors = selectors.engine();
  }

  @GetMapping("/v1/audit/clusters/{cluster}/fleet")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    Grouping grouping =
        "pool".equals(query.oneOf("groupBy", List.of("node", "pool")))
            ? Grouping.POOL
            : Grouping.NODE;
    String deviceClass = query.text("class");
    Paging paging = Paging.of(query, "fleet/" + grouping, grouping.keyPattern());
    views.report(
        cluster,
        query,
        Gaps.Extent.NOW,
        response,
        reading -> {
          Page<Groups.Group> page =
              new Groups(reading, filters, deviceClass, selectors)
                  .page(grouping, paging.key(), paging.limit());
          return FleetReport.page(reading, filters, grouping, page, paging);
        });
  }
}
