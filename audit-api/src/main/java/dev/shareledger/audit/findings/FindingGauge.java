package dev.shareledger.audit.findings;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts each cluster's open findings, on a thread of its own so that no scrape waits for it. */
@Component
final class FindingGauge implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(2);

  // With zeros, so that an alert sees a count end as well as begin.
  private static final String COUNTS =
      """
      select c.name, k.kind, (
        select count(*) from views.findings where view_id = p.id and to_position is null and kind = k.kind
      )
      from views.projections p join ledger.clusters c on c.id = p.cluster_id, unnest(?) as k(kind)
      where p.live and p.name = ?
      """;

  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("finding-gauge"));

  FindingGauge(AuditDatabase database, MeterRegistry meters) {
    JdbcClient sql = JdbcClient.create(database.pool());
    MultiGauge gauge =
        MultiGauge.builder("shareledger.findings")
            .description("Findings that hold now")
            .register(meters);
    Threads.repeat(ticker, PAUSE, "count the findings", () -> gauge.register(count(sql), true));
  }

  private static List<MultiGauge.Row<?>> count(JdbcClient sql) {
    return sql.sql(COUNTS)
        .param(
            Arrays.stream(Finding.Kind.values()).map(Finding.Kind::toString).toArray(String[]::new))
        .param(LiveView.PROJECTION)
        .<MultiGauge.Row<?>>query(
            (row, n) ->
                MultiGauge.Row.of(
                    Tags.of("cluster", row.getString(1), "kind", row.getString(2)), row.getLong(3)))
        .list();
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
