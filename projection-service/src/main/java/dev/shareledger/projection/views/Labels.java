package dev.shareledger.projection.views;

import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;

/** The labels of granted claims, which usage can be grouped by. */
final class Labels implements Table {
  private static final String INSERT =
      """
      insert into views.labels (view_id, position, labels)
      select ?, position, labels::json from unnest(?, ?) as l(position, labels)
      """;

  private final Rows rows = new Rows("int8", "text");

  @Override
  public void add(RecordedEvent recorded) {
    if (recorded.event() instanceof ShareAllocated allocated
        && !allocated.claim().labels().isEmpty()) {
      rows.add(recorded.position(), ViewWriter.json(allocated.claim().labels()));
    }
  }

  @Override
  public void write(ViewWriter writer) {
    writer.run(INSERT, rows);
  }
}
