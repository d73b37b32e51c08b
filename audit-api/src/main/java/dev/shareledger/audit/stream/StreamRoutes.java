package dev.shareledger.audit.stream;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Opens a stream. Whatever can be refused is refused before its first byte. */
@RestController
public final class StreamRoutes {
  private static final String LAST_EVENT_ID = "Last-Event-ID";
  private static final Set<String> PARAMETERS =
      Query.names(
          Stream.of(Term.values()).map(Term::parameter).collect(Collectors.toSet()),
          "from",
          "to",
          "after",
          "follow",
          "atLeast");

  private final Views views;
  private final Followers followers;

  StreamRoutes(Views views, Followers followers) {
    this.views = views;
    this.followers = followers;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/events/stream")
  void stream(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(caller, cluster, query);
    Moments moments = Moments.of(query);
    Long resumed = lastEventId(request);
    Long after = resumed != null ? resumed : query.number("after", 0, Long.MAX_VALUE);
    boolean follow =
        !"false".equals(query.oneOf("follow", List.of("true", "false")))
            && !request.getMethod().equals("HEAD");
    Feed feed =
        views.read(
            cluster,
            query,
            response,
            reading -> {
              Moments.requireInLog(
                  resumed != null ? LAST_EVENT_ID : "after", after, reading.view().cluster());
              response.setHeader(Replies.POSITION, Long.toString(reading.view().position()));
              // An id is only sent once from has been applied, and "1m ago" would have moved since.
              return new Feed(
                  reading.view().cluster(),
                  filters.termGroups(),
                  resumed != null ? null : moments.from(),
                  moments.to(),
                  after == null ? 0 : after + 1,
                  follow ? Long.MAX_VALUE : reading.view().position());
            });
    followers.start(caller, feed, request, response);
  }

  private static @Nullable Long lastEventId(HttpServletRequest request) {
    String id = request.getHeader(LAST_EVENT_ID);
    if (id == null || id.isEmpty()) {
      return null;
    }
    if (!id.matches("-1|[0-9]{1,18}")) {
      throw Problem.invalid(
          LAST_EVENT_ID, Problem.quoted(id) + " is not an id that this stream sends");
    }
    return Long.valueOf(id);
  }
}
