package dev.shareledger.audit.events;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.StoredEvent;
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

/** Lists events, oldest first. */
@RestController
public final class EventRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(EnumSet.allOf(Term.class), "from", "to");

  private final Views views;

  EventRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/events")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(Caller.of(request), cluster, query);
    Paging paging = Paging.of(query, "events", "[0-9]{1,18}");
    views.answer(cluster, query, response, reading -> page(reading, filters, paging));
  }

  private static byte[] page(Reading reading, Filters filters, Paging paging) {
    long first =
        Math.max(
            reading.window().first(), paging.key().isEmpty() ? 0 : Long.parseLong(paging.key()));
    TermSearch.Found found =
        new TermSearch(reading, filters.termGroups()).find(first, reading.last(), paging.limit());
    List<StoredEvent> events = reading.log().at(reading.view().cluster().id(), found.positions());
    // Large events fill a page before its limit does.
    Long next =
        events.size() < found.positions().size()
            ? found.positions().get(events.size())
            : found.next();
    return Replies.list(events, paging.cursor(next), Events::write);
  }
}
