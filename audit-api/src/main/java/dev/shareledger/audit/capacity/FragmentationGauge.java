package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.AuditSelectors;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.Threads;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Works out how much of each cluster's free capacity is on partly used devices. That reads the
 * whole fleet, so it has a thread of its own, skips views that have not moved, and rests in
 * between.
 */
@Component
final class FragmentationGauge implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FragmentationGauge.class);
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final int TIME_PER_WORK = 50;
  // Rest that is saved up pays for a slow round, such as the first.
  private static final long MAX_SAVED_NANOS = Duration.ofMinutes(1).toNanos();
  private static final int MAX_SERIES_OF_CLUSTER = 100;
  private static final Filters EVERYTHING = new Filters(Map.of(), new Scope(null));

  private record Measured(long position, List<MultiGauge.Row<?>> rows) {}

  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("fragmentation-gauge"));
  private final SelectorEngine selectors;
  private final Views views;
  private final MultiGauge gauge;
  private Map<Integer, Measured> byView = Map.of();
  private long restsUntil = System.nanoTime() - MAX_SAVED_NANOS;

  FragmentationGauge(Views views, AuditSelectors shared, MeterRegistry meters) {
    this.selectors = shared.engine();
    this.views = views;
    gauge =
        MultiGauge.builder("shareledger.fragmentation.ratio")
            .description("The part of the free capacity that is on partly used devices")
            .register(meters);
    Threads.repeat(ticker, PAUSE, "measure fragmentation", this::measureAll);
  }

  private void measureAll() {
    long start = System.nanoTime();
    if (start - restsUntil < 0) {
      return;
    }
    try {
      Map<Integer, Measured> next = new HashMap<>();
      for (LiveView view : views.all()) {
        Measured before = byView.get(view.id());
        boolean same = before != null && before.position() == view.position();
        next.put(
            view.id(),
            same ? before : new Measured(view.position(), measure(view.cluster().name())));
      }
      byView = next;
      gauge.register(
          next.values().stream().<MultiGauge.Row<?>>flatMap(each -> each.rows().stream()).toList(),
          true);
    } finally {
      long saved = Math.min(start - restsUntil, MAX_SAVED_NANOS);
      restsUntil = start - saved + TIME_PER_WORK * (System.nanoTime() - start);
    }
  }

  private List<MultiGauge.Row<?>> measure(String cluster) {
    try {
      return views.read(cluster, Moments.Window.NOW, this::measure);
    } catch (Problem problem) {
      // One cluster's selectors must not cost the others their figures.
      LOG.debug("Cannot measure the fragmentation of {}", cluster, problem);
      return List.of();
    }
  }

  private List<MultiGauge.Row<?>> measure(Reading reading) {
    List<Slot> slots =
        new Groups(reading, EVERYTHING, null, selectors)
            .page(Grouping.CLUSTER, "", 1).items().stream()
                .flatMap(group -> group.slots().stream())
                .toList();
    DeviceReport report = new DeviceReport(reading, slots, Grouping.CLUSTER, null);
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    slots.stream()
        .collect(
            Collectors.groupingBy(slot -> slot.id().driver(), TreeMap::new, Collectors.toList()))
        .forEach(
            (driver, own) -> {
              Tags tags = Tags.of("cluster", reading.view().cluster().name(), "driver", driver);
              report
                  .summarise(own)
                  .capacity()
                  .forEach(
                      (name, figures) ->
                          rows.add(MultiGauge.Row.of(tags.and("capacity", name), ratio(figures))));
            });
    return List.copyOf(rows.subList(0, Math.min(rows.size(), MAX_SERIES_OF_CLUSTER)));
  }

  private static double ratio(Figures figures) {
    return figures.free().isZero()
        ? 0
        : figures.fragmented().value().doubleValue() / figures.free().value().doubleValue();
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
