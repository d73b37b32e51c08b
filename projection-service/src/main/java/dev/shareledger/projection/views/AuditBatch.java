package dev.shareledger.projection.views;

import dev.shareledger.ledger.format.RecordedEvent;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** Consecutive events, folded in memory and then written with the position that they reach. */
public final class AuditBatch {
  private final List<Table> tables =
      List.of(
          new Findings(),
          new Shares(),
          new Steps(),
          new Postings(),
          new Labels(),
          new Holdings(),
          new Slices(),
          new ObjectVersions(),
          new NominationFacts(),
          new Gaps());
  private long first = -1;
  private long last = -1;

  public void add(RecordedEvent event) {
    if (first < 0) {
      first = event.position();
    }
    last = event.position();
    tables.forEach(table -> table.add(event));
  }

  public long lastPosition() {
    return last;
  }

  /** Call this inside a transaction. Throws unless the view stands just before this batch. */
  public void write(JdbcTemplate sql, int view) {
    // Whatever the token store believes, this row's lock lets no event be folded in twice.
    if (sql.update(
            "update views.projections set position = ?, error = null where id = ? and position = ?",
            last,
            view,
            first - 1)
        != 1) {
      throw new IllegalStateException("the view is not at position " + (first - 1));
    }
    ViewWriter writer = new ViewWriter(sql, view);
    tables.forEach(table -> table.write(writer));
  }
}
