package dev.shareledger.audit.diff;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Views;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.domain.inventory.Kind;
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
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Lists what differs between two moments: devices and counters, objects, shares, and what device
 * plugins hand out.
 */
@RestController
public final class DiffRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(ShareTable.TERMS, "kind", "from", "to", "fromPosition", "toPosition");
  private static final String SHARE = "Share";
  private static final String RULE = Kind.DEVICE_TAINT_RULE.toString();
  private static final String TEMPLATE = Kind.CLAIM_TEMPLATE.toString();
  private static final String QUOTA = Kind.RESOURCE_QUOTA.toString();
  private static final List<String> KINDS =
      List.of(
          DeviceChange.KIND,
          CounterSetChange.KIND,
          RULE,
          TEMPLATE,
          QUOTA,
          SHARE,
          PluginChange.KIND);

  /** The filters that each kind goes with. One without the tenant belongs to nobody. */
  private static final Map<String, Set<Term>> TERMS =
      Map.of(
          DeviceChange.KIND,
          EnumSet.of(Term.NODE, Term.POOL, Term.DEVICE),
          CounterSetChange.KIND,
          EnumSet.of(Term.NODE, Term.POOL),
          RULE,
          EnumSet.of(Term.POOL, Term.DEVICE),
          TEMPLATE,
          EnumSet.of(Term.TENANT),
          QUOTA,
          EnumSet.of(Term.TENANT),
          SHARE,
          ShareTable.TERMS,
          PluginChange.KIND,
          EnumSet.of(Term.TENANT, Term.NODE, Term.DEVICE, Term.POD));

  private static final String KEY =
      DeviceChange.PREFIX
          + "\\S+ \\S+ \\S+|"
          + ObjectChange.PREFIX
          + "\\S+ \\S+|"
          + ShareChange.PREFIX
          + ShareTable.KEY
          + "|"
          + PluginChange.KEY;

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
    Set<String> kinds = new HashSet<>(kinds(caller, cluster, query.oneOf("kind", KINDS), filters));
    Paging paging = Paging.of(query, "diff", KEY);
    String key = paging.key();
    kinds.removeIf(kind -> key.startsWith(PluginChange.PREFIX) && !kind.equals(PluginChange.KIND));
    int wanted = paging.limit() + 1;
    views.report(
        cluster,
        query,
        Gaps.Extent.ALL_TIME,
        response,
        reading -> {
          long last = reading.window().last();
          long to = last == Long.MAX_VALUE ? query.anchor().viewPosition() : last;
          long from = Math.min(reading.window().start(), to);
          List<Change> changes = new ArrayList<>();
          if ((kinds.contains(DeviceChange.KIND) || kinds.contains(CounterSetChange.KIND))
              && (key.isEmpty() || key.startsWith(DeviceChange.PREFIX))) {
            changes.addAll(DeviceChanges.find(reading, filters, kinds, from, to, key, wanted));
          }
          for (String kind : List.of(RULE, TEMPLATE, QUOTA)) {
            if (kinds.contains(kind) && changes.size() < wanted) {
              changes.addAll(
                  ObjectChange.find(
                      reading, filters, kind, from, to, key, wanted - changes.size()));
            }
          }
          if (kinds.contains(SHARE) && changes.size() < wanted) {
            ShareTable shares =
                new ShareTable(
                    reading,
                    filters,
                    key.startsWith(ShareChange.PREFIX)
                        ? key.substring(ShareChange.PREFIX.length())
                        : "");
            changes.addAll(ShareChange.find(shares, from, to, wanted - changes.size()));
          }
          if (kinds.contains(PluginChange.KIND) && changes.size() < wanted) {
            changes.addAll(
                PluginChange.find(reading, filters, from, to, key, wanted - changes.size()));
          }
          return page(from, to, changes, paging);
        });
  }

  /** The kind that was asked for, or else all that the filters and the caller's tenants allow. */
  private static Set<String> kinds(
      Caller caller, String cluster, @Nullable String asked, Filters filters) {
    Set<String> allowed = new HashSet<>();
    TERMS.forEach(
        (kind, terms) -> {
          if (terms.containsAll(filters.values().keySet())
              && (filters.tenants().isAll() || terms.contains(Term.TENANT))) {
            allowed.add(kind);
          }
        });
    if (asked == null) {
      return allowed;
    }
    if (!allowed.contains(asked)) {
      Set<Term> terms = requireNonNull(TERMS.get(asked));
      if (!terms.contains(Term.TENANT)) {
        caller.require(Permission.AUDIT, cluster);
      }
      throw Problem.invalid(
          "kind",
          Problem.quoted(asked)
              + " goes with no filters but "
              + terms.stream().map(Term::parameter).collect(Collectors.joining(", ")));
    }
    return Set.of(asked);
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
