package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Views;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Lists what differs between two moments: devices first, then shares. */
@RestController
public final class DiffRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(ShareTable.TERMS, "kind", "from", "to", "fromPosition", "toPosition");
  private static final Set<Term> OF_DEVICES = Set.of(Term.NODE, Term.POOL, Term.DEVICE);
  private static final String KEY =
      DeviceChange.PREFIX + "\\S+ \\S+ \\S+|" + ShareChange.PREFIX + ShareTable.KEY;

  private final Views views;

  DiffRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/diff")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(caller, cluster, query);
    String kind = query.oneOf("kind", List.of("Device", "Share"));
    // Devices belong to no tenant, claim or actor.
    boolean canHaveDevices =
        filters.tenants().isAll() && OF_DEVICES.containsAll(filters.values().keySet());
    if ("Device".equals(kind) && !canHaveDevices) {
      caller.require(Permission.AUDIT, cluster);
      throw Problem.invalid("kind", "\"Device\" goes with no filters but node, pool and device");
    }
    Paging paging = Paging.of(query, "diff", KEY);
    String key = paging.key();
    int wanted = paging.limit() + 1;
    views.answer(
        cluster,
        query,
        response,
        reading -> {
          long last = reading.window().last();
          long to = last == Long.MAX_VALUE ? query.anchor().viewPosition() : last;
          long from = Math.min(reading.window().start(), to);
          boolean pastDevices = key.startsWith(ShareChange.PREFIX);
          List<Change> changes = new ArrayList<>();
          if (canHaveDevices && !"Share".equals(kind) && !pastDevices) {
            changes.addAll(DeviceChanges.find(reading, filters, from, to, key, wanted));
          }
          if (!"Device".equals(kind) && changes.size() < wanted) {
            ShareTable shares =
                new ShareTable(
                    reading,
                    filters,
                    pastDevices ? key.substring(ShareChange.PREFIX.length()) : "");
            changes.addAll(ShareChange.find(shares, from, to, wanted - changes.size()));
          }
          return page(from, to, changes, paging);
        });
  }

  private static byte[] page(long from, long to, List<Change> changes, Paging paging) {
    int shown = Math.min(changes.size(), paging.limit());
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          out.writeNumberProperty("fromPosition", from);
          out.writeNumberProperty("toPosition", to);
          out.writeArrayPropertyStart("items");
          for (Change change : changes.subList(0, shown)) {
            out.writeStartObject();
            change.writeMembers(out);
            out.writeEndObject();
          }
          out.writeEndArray();
          out.writeStringProperty(
              "next", paging.cursor(shown < changes.size() ? changes.get(shown).key() : null));
          out.writeEndObject();
        });
  }
}
