package dev.shareledger.projection.views;

import dev.shareledger.domain.event.NominationFact;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What each event adds to the report on nominations. */
final class NominationFacts implements Table {
  private static final String INSERT =
      """
      insert into views.nominations
        (view_id, position, tenant, priority, algorithm, kind, cause, obstacle, conflict, micros, filter_micros)
      select ?, * from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      """;

  private final Rows rows =
      new Rows("int8", "text", "int4", "text", "text", "text", "text", "bool", "int8", "int8");

  @Override
  public void add(RecordedEvent recorded) {
    NominationFact fact = NominationFact.of(recorded.event(), recorded.envelope().stamp().time());
    if (fact != null) {
      rows.add(
          recorded.position(),
          recorded.event().tenant(),
          fact.priority(),
          fact.algorithm(),
          fact.kind().name(),
          Objects.toString(fact.cause(), null),
          fact.obstacle(),
          fact.isConflict(),
          micros(fact.time()),
          micros(fact.filter()));
    }
  }

  private static @Nullable Long micros(@Nullable Duration time) {
    return time == null ? null : TimeUnit.MICROSECONDS.convert(time);
  }

  @Override
  public void write(ViewWriter writer) {
    writer.run(INSERT, rows);
  }
}
