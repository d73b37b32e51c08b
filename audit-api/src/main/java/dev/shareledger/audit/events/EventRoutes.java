package dev.shareledger.audit.events;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Views;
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

/** Lists events, oldest or newest first. */
@RestController
public final class EventRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(EnumSet.allOf(Term.class), "from", "to", "after", "order");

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
    boolean newest = "newest".equals(query.oneOf("order", List.of("oldest", "newest")));
    Paging paging = Paging.of(query, newest ? "events/newest" : "events", "[0-9]{1,18}");
    long after = requireNonNullElse(query.number("after", 0, Long.MAX_VALUE), -1L);
    long from =
        !paging.key().isEmpty() ? Long.parseLong(paging.key()) : newest ? Long.MAX_VALUE : 0;
    views.report(
        cluster,
        query,
        Gaps.Extent.ALL_TIME,
        response,
        reading -> {
          long first = Math.max(after + 1, reading.window().first());
          EventPage page =
              newest
                  ? EventPage.findNewest(
                      reading,
                      filters.termGroups(),
                      first,
                      Math.min(from, reading.last()),
                      paging.limit())
                  : EventPage.find(
                      reading, filters.termGroups(), Math.max(first, from), paging.limit());
          return Replies.list(page.events(), paging.cursor(page.next()), Events::write);
        });
  }
}
