package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Goods;
import dev.shareledger.audit.query.Turns;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports what was held over a window. */
@RestController
public final class UsageRoutes {
  private static final Set<String> PARAMETERS =
      Filters.parameters(
          EnumSet.of(Term.TENANT, Term.CLAIM, Term.POOL, Term.NODE, Term.POD),
          "of",
          "groupBy",
          "class",
          "driver",
          "from",
          "to",
          "format");

  private record Key(int view, UsageQuery query, Span span) {}

  private record Result(long position, Key key, UsageReport report, List<Gaps.Gap> gaps) {}

  private final Views views;
  private final Counter rowsRead;
  private final Turns turns = new Turns("usage reports");
  // Every page needs the whole window, so a report is kept while its pages are being read.
  private final Cache<Key, UsageReport> unfinished =
      Caffeine.newBuilder()
          .maximumWeight(Sweep.MAX_ROWS + 1L)
          .<Key, UsageReport>weigher((key, report) -> report.rows().size())
          .expireAfterAccess(Duration.ofMinutes(1))
          .executor(Runnable::run)
          .build();

  UsageRoutes(Views views, MeterRegistry meters) {
    this.views = views;
    rowsRead =
        Counter.builder("shareledger.usage.rows")
            .description("Holdings and slices that usage reports have read")
            .register(meters);
  }

  @GetMapping("/v1/audit/clusters/{cluster}/usage")
  void report(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);

    UsageQuery usage = usageOf(query, Filters.of(caller, cluster, query));
    if ("csv".equals(query.oneOf("format", List.of("json", "csv")))) {
      for (String paging : Paging.PARAMETERS) {
        if (query.all().containsKey(paging)) {
          throw Problem.invalid(paging, "cannot be given with format=csv, which holds every row");
        }
      }
      sendCsv(response, find(caller, cluster, query, usage, null, response));
      return;
    }
    Paging paging =
        Paging.of(
            query,
            "usage/" + Integer.toHexString(usage.groupBy().toString().hashCode()),
            Span.PIN + "\\|.+");
    int bar = paging.key().indexOf('|');
    Result result =
        find(
            caller,
            cluster,
            query,
            usage,
            bar < 0 ? null : paging.key().substring(0, bar),
            response);
    NavigableSet<String> keys = result.report().rows().navigableKeySet();
    List<String> page = new ArrayList<>();
    for (String key = keys.higher(paging.key().substring(bar + 1));
        key != null && page.size() < paging.limit();
        key = keys.higher(key)) {
      page.add(key);
    }
    Span span = result.key().span();
    String next = null;
    if (!page.isEmpty() && !page.get(page.size() - 1).equals(keys.last())) {
      unfinished.put(result.key(), result.report());
      next = paging.cursor(span.pin() + "|" + page.get(page.size() - 1));
    } else {
      unfinished.invalidate(result.key());
    }
    Replies.ok(
        response,
        result.position(),
        Gaps.into(UsageJson.write(result.report(), usage, span, page, next), result.gaps()));
  }

  private static UsageQuery usageOf(Query query, Filters filters) {
    Goods goods =
        Goods.of(query, List.of("class", "claim", "driver", "pool"), List.of("node", "pod"));
    return new UsageQuery(
        goods,
        Dimension.parse(requireNonNullElse(query.text("groupBy"), "tenant"), goods),
        filters.tenants(),
        query.text("class"),
        filters.get(Term.CLAIM),
        query.text("driver"),
        filters.get(Term.POOL),
        filters.get(Term.NODE),
        filters.get(Term.POD));
  }

  private Result find(
      Caller caller,
      String cluster,
      Query query,
      UsageQuery usage,
      @Nullable String pin,
      HttpServletResponse response) {
    // Now is fixed before the snapshot is taken, so that it is no later than what the snapshot
    // knows.
    query.anchor().now();
    return turns.take(
        caller.subject(),
        views.whenReady(
            cluster,
            query,
            response,
            reading -> {
              Key key = new Key(reading.view().id(), usage, Span.of(reading, query, pin));
              UsageReport report = unfinished.getIfPresent(key);
              if (report == null) {
                WindowRows rows = new WindowRows(usage, key.span());
                report = rows.report(reading);
                rowsRead.increment((double) rows.rowsRead());
              }
              return new Result(
                  reading.view().position(),
                  key,
                  report,
                  Gaps.ofReport(reading, query, Gaps.Extent.ALL_TIME));
            }));
  }

  private static void sendCsv(HttpServletResponse response, Result result) throws IOException {
    Replies.setType(response, UsageCsv.MEDIA_TYPE);
    response.setHeader("Content-Disposition", "attachment; filename=\"usage.csv\"");

    response.setHeader(Replies.POSITION, Long.toString(result.position()));
    Writer out =
        new BufferedWriter(
            new OutputStreamWriter(response.getOutputStream(), StandardCharsets.UTF_8));
    UsageCsv.write(out, result.report(), result.key().query(), result.key().span(), result.gaps());
    out.flush();
  }
}
