package dev.shareledger.audit.findings;

import dev.shareledger.audit.query.Views;
import dev.shareledger.store.view.Finding;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.stereotype.Component;

/** Counts each cluster's open findings, on a thread of its own so that no scrape waits for it. */
@Component
final class FindingGauge implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private static final String COUNTS =
      "select kind, count(*) from views.findings where view_id = :view and to_position is null and "
          + Counting.CONDITION
          + " group by kind";

  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("finding-gauge"));

  FindingGauge(Views views, MeterRegistry meters) {
    MultiGauge gauge =
        MultiGauge.builder("shareledger.findings")
            .description("Findings that hold now")
            .register(meters);
    Threads.repeat(ticker, PAUSE, "count the findings", () -> gauge.register(count(views), true));
  }

  private static List<MultiGauge.Row<?>> count(Views views) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    views.forEach(
        reading -> {
          Map<String, Long> counts = new HashMap<>();
          reading
              .sql()
              .sql(COUNTS)
              .param("view", reading.view().id())
              .params(Counting.at(reading, Instant.now()).parameters())
              .query(
                  row -> {
                    counts.put(row.getString(1), row.getLong(2));
                  });
          // With zeros, so that an alert sees a count end as well as begin.
          for (Finding.Kind kind : Finding.Kind.values()) {
            rows.add(
                MultiGauge.Row.of(
                    Tags.of("cluster", reading.view().cluster().name(), "kind", kind.toString()),
                    counts.getOrDefault(kind.toString(), 0L)));
          }
        });
    return rows;
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
