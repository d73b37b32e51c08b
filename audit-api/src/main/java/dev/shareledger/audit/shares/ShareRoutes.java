package dev.shareledger.audit.shares;

import dev.shareledger.audit.events.EventPage;
import dev.shareledger.audit.events.Events;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists shares, released ones too, and tells one share's story. */
@RestController
@RequestMapping("/v1/audit/clusters/{cluster}/shares")
public final class ShareRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(ShareTable.TERMS, "state", "from", "to", "at", "atPosition");
  private static final int MAX_EVENTS = 1_000;

  private final Views views;

  ShareRoutes(Views views) {
    this.views = views;
  }

  @GetMapping
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    String named =
        query.oneOf("state", Arrays.stream(ShareState.values()).map(ShareState::toString).toList());
    ShareState state = named == null ? null : ShareState.valueOf(named.toUpperCase(Locale.ROOT));
    Paging paging = Paging.of(query, "shares", ShareTable.KEY);
    views.report(
        cluster,
        query,
        Gaps.Extent.ALL_TIME,
        response,
        reading -> {
          ShareSearch.Found found =
              new ShareSearch(reading, filters, state, paging.limit(), paging.key()).find();
          return Replies.list(
              found.rows(),
              paging.cursor(found.next()),
              (out, share) -> {
                out.writeStartObject();
                share.writeMembers(out);
                out.writeEndObject();
              });
        });
  }

  @GetMapping("/{id}")
  void get(
      @PathVariable String cluster,
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Scope tenants = Caller.of(request).requireSome(Permission.AUDIT, cluster);
    views.answer(
        cluster,
        Query.of(request, Set.of("atLeast")),
        response,
        reading -> story(reading, id, tenants));
  }

  private static byte[] story(Reading reading, String id, Scope tenants) {
    // Another tenant's share is answered like one that never was.
    Filters named = new Filters(Map.of(Term.SHARE, id), tenants);
    ShareRow share =
        new ShareTable(reading, named, "")
            .newest()
            .orElseThrow(
                () ->
                    Problem.notFound(
                        "There is no share "
                            + Problem.quoted(id)
                            + " up to position "
                            + reading.view().position()
                            + "."));
    // Renewals and reports have no end, and must not make the share itself unreadable.
    EventPage page = EventPage.find(reading, named.termGroups(), 0, MAX_EVENTS);
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          share.writeMembers(out);
          out.writeArrayPropertyStart("events");
          page.events().forEach(event -> Events.write(out, event));
          out.writeEndArray();
          if (page.next() != null) {
            out.writeNumberProperty("moreEventsAfter", page.next() - 1);
          }
          out.writeEndObject();
        });
  }
}
