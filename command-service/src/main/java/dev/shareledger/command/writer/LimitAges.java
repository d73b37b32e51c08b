package dev.shareledger.command.writer;

import dev.shareledger.domain.volume.VolumeLimit;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Keeps one gauge for each volume limit that has been reported: the time since its driver's last
 * good word.
 */
final class LimitAges {
  static final Duration PAUSE = Duration.ofSeconds(2);

  private final MultiGauge ages;
  private final Map<String, ClusterWriter> writers;
  private final Supplier<Instant> clock;

  LimitAges(MeterRegistry meters, Map<String, ClusterWriter> writers, Supplier<Instant> clock) {
    this.ages =
        MultiGauge.builder("shareledger.volume.limit.age")
            .baseUnit("seconds")
            .description("Since a volume limit was last reported")
            .register(meters);
    this.writers = writers;
    this.clock = clock;
  }

  void refresh() {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    writers
        .keySet()
        .forEach(
            cluster ->
                limitsOf(cluster).values().stream()
                    .filter(limit -> limit.report() != null)
                    .forEach(
                        limit ->
                            rows.add(
                                MultiGauge.Row.of(
                                    Tags.of(
                                        "cluster",
                                        cluster,
                                        "node",
                                        limit.node(),
                                        "driver",
                                        limit.driver()),
                                    this,
                                    unused -> ageOf(cluster, limit.key())))));
    ages.register(rows);
  }

  private Map<String, VolumeLimit> limitsOf(String cluster) {
    return Optional.ofNullable(writers.get(cluster))
        .map(ClusterWriter::volumes)
        .map(VolumeMeter::limits)
        .orElse(Map.of());
  }

  private double ageOf(String cluster, String key) {
    VolumeLimit limit = limitsOf(cluster).get(key);
    return limit == null || limit.report() == null
        ? Double.NaN
        : Duration.between(limit.report().at(), clock.get()).toMillis() / 1e3;
  }
}
