package dev.shareledger.audit.holders;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Views;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Lists who holds devices at a moment: the shares with their pods, then what device plugins have
 * handed out.
 */
@RestController
public final class HolderRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(
          EnumSet.complementOf(EnumSet.of(Term.TYPE, Term.ACTOR)), "at", "atPosition");

  private final Views views;

  HolderRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/holders")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    Paging paging = Paging.of(query, "holders", ShareTable.KEY + "|" + Holders.PLUGIN_KEY);
    views.report(
        cluster,
        query,
        Gaps.Extent.NOW,
        response,
        reading -> {
          List<Holders.Row> rows =
              new Holders(reading, filters).from(paging.key(), paging.limit() + 1);
          int shown = Math.min(rows.size(), paging.limit());
          return Replies.list(
              rows.subList(0, shown),
              paging.cursor(shown < rows.size() ? rows.get(shown).key() : null),
              (out, row) -> out.writePOJO(row.members()));
        });
  }
}
