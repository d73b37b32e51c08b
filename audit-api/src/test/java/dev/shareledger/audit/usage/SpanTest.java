package dev.shareledger.audit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.http.Query;
import java.time.Instant;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class SpanTest {
  private static final Query MARCH =
      new Query("from=2020-03-01&to=2020-04-01", Set.of("from", "to"));

  /** Of a window that ends with the log, for which no event need be read. */
  private static Reading reading(long start, long last) {
    DataSource unused = new SimpleDriverDataSource();
    return new Reading(
        JdbcClient.create(unused),
        new EventLog(unused),
        new LiveView(new ClusterHead(1, "a", "a", last + 1), 1, last, null),
        new Moments.Window(start + 1, start, last, null));
  }

  @Test
  void theLimitIsOnTheWindowAndNotOnTheLog() {
    assertThat(Span.of(reading(7_000_000, 9_000_000), MARCH, null))
        .isEqualTo(
            new Span(
                Instant.parse("2020-03-01T00:00:00Z"),
                Instant.parse("2020-04-01T00:00:00Z"),
                7_000_000,
                9_000_000));
    assertThatThrownBy(() -> Span.of(reading(7_000_000, 9_000_001), MARCH, null))
        .hasMessageStartingWith("from: leaves 2000001 events in the window");
  }

  @Test
  void aCursorWithAnImpossibleTimeIsRefused() {
    assertThatThrownBy(() -> Span.of(reading(1, 2), MARCH, "2 2020-13-45T00:00:00Z"))
        .hasMessageStartingWith("cursor: ");
  }
}
