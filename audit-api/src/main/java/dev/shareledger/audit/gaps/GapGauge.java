package dev.shareledger.audit.gaps;

import dev.shareledger.audit.query.Feeds;
import dev.shareledger.audit.query.Gaps;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.web.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.stereotype.Component;

/** Measures how long each mirror has been in a gap. */
@Component
final class GapGauge implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("gap-gauge"));

  GapGauge(Views views, MeterRegistry meters) {
    MultiGauge gauge =
        MultiGauge.builder("shareledger.mirror.gap")
            .baseUnit("seconds")
            .description("How long a watching mirror has not been current; 0 while it is")
            .register(meters);
    Threads.repeat(
        ticker,
        PAUSE,
        "measure the gaps",
        () -> {
          List<MultiGauge.Row<?>> rows = new ArrayList<>();
          views.forEach(
              reading ->
                  Feeds.at(reading, reading.moment())
                      .filter(version -> !version.feed().source().snapshot())
                      .ifPresent(
                          version ->
                              rows.add(
                                  MultiGauge.Row.of(
                                      Tags.of("cluster", reading.view().cluster().name()),
                                      secondsOf(reading, version)))));
          gauge.register(rows, true);
        });
  }

  private static long secondsOf(Reading reading, Feeds.Version version) {
    Instant now = Instant.now();
    return Duration.between(
            Gaps.open(version).map(Gaps.Gap::from).orElseGet(() -> Feeds.vouched(reading, now)),
            now)
        .toSeconds();
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
