package dev.shareledger.audit.gaps;

import dev.shareledger.audit.query.Feeds;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;

/** Lists a mirror's gaps, newest first, and says how its feed stands. */
@RestController
public final class GapRoutes {
  private static final Set<String> PARAMETERS = Filters.parameters(Set.of(), "from", "to");

  private final Views views;

  GapRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/gaps")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Scope scope = Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Paging paging = Paging.of(query, "gaps", "[0-9]{1,18}");
    Long before = paging.key().isEmpty() ? null : Long.valueOf(paging.key());
    views.answer(
        cluster,
        query,
        response,
        reading -> {
          List<Gaps.Gap> gaps =
              Gaps.of(reading, query, Gaps.Extent.ALL_TIME, before, paging.limit() + 1);
          return LedgerJson.write(
              out -> {
                out.writeStartObject();
                out.writeArrayPropertyStart("items");
                gaps.stream().limit(paging.limit()).forEach(gap -> gap.write(out, scope.isAll()));
                out.writeEndArray();
                out.writeStringProperty(
                    "next",
                    paging.cursor(
                        gaps.size() > paging.limit()
                            ? gaps.get(paging.limit()).position() + 1
                            : null));
                Feeds.at(reading, reading.view().position())
                    .ifPresent(version -> write(out, version.feed()));
                out.writeEndObject();
              });
        });
  }

  private static void write(JsonGenerator out, Feed feed) {
    out.writeObjectPropertyStart("feed");
    out.writeBooleanProperty("snapshot", feed.source().snapshot());
    LedgerJson.writeOptional(out, "kubernetes", feed.source().kubernetes());
    LedgerJson.writeOptional(out, "currentSince", feed.currentSince());
    out.writePOJOProperty("missing", feed.source().missing());
    out.writePOJOProperty("unknownFields", feed.unknownFields());
    out.writeEndObject();
  }
}
