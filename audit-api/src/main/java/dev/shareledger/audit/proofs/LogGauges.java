package dev.shareledger.audit.proofs;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Measures the log's size, and how long its events wait to be signed and shown. */
@Component
final class LogGauges implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final String SIGNED =
      "select coalesce(max(size), 0) from ledger.checkpoints where origin = ?";

  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("log-gauges"));
  private final AtomicLong bytes = new AtomicLong();

  LogGauges(Views views, AuditDatabase database, MeterRegistry meters) {
    MultiGauge unsigned =
        MultiGauge.builder("shareledger.checkpoint.age")
            .baseUnit("seconds")
            .description("The age of the oldest event that no checkpoint covers")
            .register(meters);
    MultiGauge unseen =
        MultiGauge.builder("shareledger.view.lag")
            .baseUnit("seconds")
            .description("The age of the oldest event that the views lack")
            .register(meters);
    Gauge.builder("shareledger.log", bytes, AtomicLong::get)
        .baseUnit("bytes")
        .description("The events of all clusters in PostgreSQL, with their indexes")
        .register(meters);
    JdbcClient sql = JdbcClient.create(database.pool());
    Threads.repeat(
        ticker,
        PAUSE,
        "measure the log",
        () -> {
          List<MultiGauge.Row<?>> toSign = new ArrayList<>();
          List<MultiGauge.Row<?>> toShow = new ArrayList<>();
          views.forEach(
              reading -> {
                toSign.add(
                    ageFrom(
                        reading,
                        sql.sql(SIGNED)
                            .param(reading.view().cluster().origin())
                            .query(Long.class)
                            .single()));
                toShow.add(ageFrom(reading, reading.view().position() + 1));
              });
          unsigned.register(toSign, true);
          unseen.register(toShow, true);
          bytes.set(
              sql.sql("select pg_total_relation_size('ledger.events')").query(Long.class).single());
        });
  }

  private static MultiGauge.Row<?> ageFrom(Reading reading, long position) {
    ClusterHead head = reading.view().cluster();
    double seconds;
    try {
      seconds =
          position >= head.size()
              ? 0
              : Math.max(
                  0,
                  Duration.between(reading.log().timeOf(head.id(), position), Instant.now())
                          .toMillis()
                      / 1_000.0);
    } catch (DamagedLogException e) {
      // Nothing gets past that event, and the other clusters must still be measured.
      seconds = Double.POSITIVE_INFINITY;
    }
    return MultiGauge.Row.of(Tags.of("cluster", head.name()), seconds);
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
