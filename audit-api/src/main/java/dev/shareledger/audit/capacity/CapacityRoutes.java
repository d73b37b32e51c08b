package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.AuditSelectors;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Goods;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports capacity now, or at an earlier moment. */
@RestController
public final class CapacityRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(
          EnumSet.of(Term.TENANT, Term.NODE, Term.POOL, Term.DEVICE),
          "of",
          "groupBy",
          "class",
          "target",
          "at",
          "atPosition");
  private static final List<String> GROUPS =
      List.of("device", "node", "pool", "class", "cluster", "tenant");

  private static final List<String> NODE_GROUPS = List.of("node", "cluster", "tenant");

  private final Views views;
  private final SelectorEngine selectors;

  CapacityRoutes(Views views, AuditSelectors selectors) {
    this.views = views;
    this.selectors = selectors.engine();
  }

  @GetMapping("/v1/audit/clusters/{cluster}/capacity")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Scope scope = Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    if ("volumes".equals(query.oneOf("of", List.of("devices", "nodes", "volumes")))) {
      Caller.of(request).require(Permission.AUDIT, cluster);
      listVolumes(cluster, query, filters, response);
    } else {
      listHoldings(cluster, scope, query, filters, response);
    }
  }

  private void listHoldings(
      String cluster, Scope scope, Query query, Filters filters, HttpServletResponse response)
      throws IOException {
    boolean ofNodes = Goods.of(query, List.of("class", "pool", "device"), List.of()) == Goods.NODES;
    List<String> groups = ofNodes ? NODE_GROUPS : GROUPS;
    String groupBy = requireNonNullElse(query.oneOf("groupBy", groups), groups.get(0));
    String deviceClass = query.text("class");
    String percentage = query.text("target");
    if (groupBy.equals("tenant")) {
      if (percentage != null) {
        throw Problem.invalid(
            "target", "cannot be given with groupBy=tenant, since a tenant has no total");
      }
      Paging paging = Paging.of(query, "capacity/tenant", "\\S+");
      views.report(
          cluster,
          query,
          Gaps.Extent.NOW,
          response,
          reading ->
              ofNodes
                  ? new NodeReport(reading, filters, paging, null).by(groupBy)
                  : TenantReport.page(reading, filters, deviceClass, paging));
      return;
    }
    if (!scope.isAll()) {
      throw Problem.forbidden(
          "A "
              + (ofNodes ? "node" : "device")
              + "'s figures would show what other tenants hold. Ask with groupBy=tenant.");
    }
    if (filters.get(Term.TENANT) != null) {
      throw Problem.invalid("tenant", "needs groupBy=tenant");
    }
    Target target = percentage == null ? null : Target.parse(percentage);
    if (ofNodes) {
      Paging paging = Paging.of(query, "capacity/nodes", "\\S+");
      views.report(
          cluster,
          query,
          Gaps.Extent.NOW,
          response,
          reading -> new NodeReport(reading, filters, paging, target).by(groupBy));
      return;
    }
    Grouping grouping = Grouping.valueOf(groupBy.toUpperCase(Locale.ROOT));
    Paging paging = Paging.of(query, "capacity/" + groupBy, grouping.keyPattern());
    views.report(
        cluster,
        query,
        Gaps.Extent.NOW,
        response,
        reading ->
            DeviceReport.page(
                reading,
                new Groups(reading, filters, deviceClass, selectors),
                grouping,
                target,
                paging));
  }

  private void listVolumes(
      String cluster, Query query, Filters filters, HttpServletResponse response)
      throws IOException {
    Stream.of("tenant", "pool", "device", "class", "groupBy", "target")
        .filter(name -> query.text(name) != null)
        .findFirst()
        .ifPresent(
            name -> {
              throw Problem.invalid(name, "cannot be given with of=volumes");
            });
    Paging paging = Paging.of(query, "capacity/volumes", "\\S+");
    views.report(
        cluster,
        query,
        Gaps.Extent.NOW,
        response,
        reading -> VolumeReport.page(reading, filters.get(Term.NODE), paging));
  }
}
