package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Turns;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports what one tenant held of devices on average, in equal steps of a window. */
@RestController
public final class SeriesRoutes {
  private static final Set<String> PARAMETERS = Set.of("tenant", "from", "to", "steps", "atLeast");
  private static final int USUAL_STEPS = 48;
  private static final int MAX_STEPS = 500;

  // What begins and ends is summed by step, so that a holding costs the same however long it lasts.
  private static final String CHANGES =
      """
      select split_part(resource, ':', 2), split_part(resource, ':', 5), min(quantity), floor(edge.at)::int,
        sum(edge.sign * amount), sum(edge.sign * amount * (1 - (edge.at - floor(edge.at)))::numeric)
      from views.holdings_during(:view, :low, :high), lateral (
        values (1, greatest(0, date_part('epoch', from_time - :from) / :seconds)),
          (-1, case when to_position <= :high then greatest(0, date_part('epoch', to_time - :from) / :seconds) end)
      ) edge(sign, at)
      where tenant = :tenant and starts_with(resource, 'capacity:') and edge.at < :steps
      group by 1, 2, 4
      """;

  private record Report(Instant from, Instant to, List<Series> items) {}

  private record Series(String driver, String capacity, List<Quantity> averages) {}

  /** A capacity's changes by step: whole, and weighted by the part of the step that they lasted. */
  private record Changes(
      Quantity notation, Map<Integer, BigDecimal> whole, Map<Integer, BigDecimal> weighted) {
    List<Quantity> averages(int steps) {
      List<Quantity> averages = new ArrayList<>();
      BigDecimal level = BigDecimal.ZERO;
      for (int step = 0; step < steps; step++) {
        averages.add(
            notation.withValue(
                level
                    .add(weighted.getOrDefault(step, BigDecimal.ZERO))
                    .setScale(3, RoundingMode.HALF_EVEN)
                    .max(BigDecimal.ZERO)));
        level = level.add(whole.getOrDefault(step, BigDecimal.ZERO));
      }
      return averages;
    }
  }

  private final Views views;
  private final Turns turns = new Turns("usage series");

  SeriesRoutes(Views views) {
    this.views = views;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/usage/series")
  void report(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    String tenant = Filters.of(caller, cluster, query).get(Term.TENANT);
    if (tenant == null) {
      throw Problem.invalid("tenant", "is required");
    }
    int steps =
        requireNonNullElse(query.number("steps", 1, MAX_STEPS), (long) USUAL_STEPS).intValue();
    query.anchor().now();
    record Result(long position, byte[] body) {}
    Result result =
        turns.take(
            caller.subject(),
            views.whenReady(
                cluster,
                query,
                response,
                reading ->
                    new Result(
                        reading.view().position(),
                        Gaps.into(
                            Replies.json(
                                read(reading, Span.of(reading, query, null), tenant, steps)),
                            Gaps.ofReport(reading, query, Gaps.Extent.ALL_TIME)))));
    Replies.ok(response, result.position(), result.body());
  }

  private static Report read(Reading reading, Span span, String tenant, int steps) {
    SortedMap<String, Changes> changes = new TreeMap<>();
    Duration length = Duration.between(span.from(), span.to());
    if (length.toMillis() > 0) {
      reading
          .sql()
          .sql(CHANGES)
          .param("view", reading.view().id())
          .param("low", span.low())
          .param("high", span.high())
          .param("tenant", tenant)
          .param("steps", steps)
          .param("from", span.from().atOffset(ZoneOffset.UTC))
          .param("seconds", length.toMillis() / 1_000.0 / steps)
          .query(
              row -> {
                Quantity notation = Quantity.parseStored(row.getString(3));
                Changes of =
                    changes.computeIfAbsent(
                        row.getString(1) + " " + row.getString(2),
                        unused -> new Changes(notation, new HashMap<>(), new HashMap<>()));
                of.whole().put(row.getInt(4), row.getBigDecimal(5));
                of.weighted().put(row.getInt(4), row.getBigDecimal(6));
              });
    }
    List<Series> items = new ArrayList<>();
    changes.forEach(
        (key, of) ->
            items.add(new Series(key.split(" ")[0], key.split(" ")[1], of.averages(steps))));
    return new Report(span.from(), span.to(), items);
  }
}
