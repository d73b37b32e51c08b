package dev.shareledger.audit.findings;

import dev.shareledger.audit.query.Feeds;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.store.view.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which findings count at a moment. A mirror's kinds arrive on separate watches, so there one
 * counts once it has outlasted their skew.
 *
 * @param through the last position at which one may have begun
 * @param withheld the kinds that follow only from what is not mirrored
 */
record Counting(long through, List<String> withheld) {
  /**
   * Of a row of {@code views.findings}. An anomaly is recorded only when it has outlasted the skew.
   */
  static final String CONDITION =
      "(since_position <= :through or cause ->> 'type' = 'anomaly.found') and kind <> all(:withheld)";

  private static final Map<String, Finding.Kind> NEEDS =
      Map.of("Node", Finding.Kind.NODE_OVERCOMMIT, "ResourceSlice", Finding.Kind.DEVICE_VANISHED);

  static Counting at(Reading reading, Instant time) {
    Feed feed = Feeds.at(reading, reading.moment()).map(Feeds.Version::feed).orElse(null);
    if (feed == null) {
      return new Counting(Long.MAX_VALUE, List.of());
    }
    Instant horizon = feed.horizon(Feeds.vouched(reading, time));
    return new Counting(
        horizon == null
            ? -1
            : reading
                    .log()
                    .countBefore(
                        reading.view().cluster().id(), horizon.plusNanos(1), reading.moment() + 1)
                - 1,
        feed.source().missing().stream()
            .map(NEEDS::get)
            .filter(Objects::nonNull)
            .map(Finding.Kind::toString)
            .toList());
  }

  Map<String, Object> parameters() {
    return Map.of("through", through, "withheld", withheld.toArray(String[]::new));
  }
}
