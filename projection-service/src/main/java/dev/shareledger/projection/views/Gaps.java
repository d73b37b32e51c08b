package dev.shareledger.projection.views;

import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;

/** The gaps of a mirror, each written once it has closed. */
final class Gaps implements Table {
  private static final String INSERT =
      """
      insert into views.gaps (view_id, position, from_time, to_time, cause, detail)
      select ?, position, ledger.from_micros(from_micros), ledger.from_micros(to_micros), cause, detail
      from unnest(?, ?, ?, ?, ?) as g(position, from_micros, to_micros, cause, detail)
      """;

  private final Rows rows = new Rows("int8", "int8", "int8", "text", "text");

  @Override
  public void add(RecordedEvent recorded) {
    FeedGap gap = recorded.event() instanceof FeedChanged changed ? changed.closed() : null;
    if (gap != null) {
      rows.add(
          recorded.position(),
          Rows.micros(gap.from()),
          Rows.micros(recorded.envelope().stamp().time()),
          gap.cause().toString(),
          gap.detail());
    }
  }

  @Override
  public void write(ViewWriter writer) {
    writer.run(INSERT, rows);
  }
}
