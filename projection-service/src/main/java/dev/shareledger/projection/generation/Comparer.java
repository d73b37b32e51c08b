package dev.shareledger.projection.generation;

import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Compares two generations that stand at the same position, inside the caller's snapshot. */
public final class Comparer {
  private static final int MAX_DIFFERENCES = 100;

  private final JdbcClient sql;

  public Comparer(DataSource database) {
    sql = JdbcClient.create(database);
  }

  public Comparison compare(Generation live, Generation fromLog) {
    // These statements read whole tables, unlike all others on this connection.
    sql.sql(
            "set local enable_seqscan = on; set local plan_cache_mode = auto; set local work_mem = '32MB'; set local timezone = 'UTC'")
        .update();
    List<Comparison.Difference> found = new ArrayList<>();
    for (ViewTable table : ViewTable.all(sql)) {
      if (found.size() <= MAX_DIFFERENCES) {
        found.addAll(
            new TableComparison(sql, table, live.id(), fromLog.id()).first(MAX_DIFFERENCES + 1));
      }
    }
    boolean truncated = found.size() > MAX_DIFFERENCES;
    return new Comparison(
        live.position(),
        found.isEmpty(),
        truncated,
        List.copyOf(truncated ? found.subList(0, MAX_DIFFERENCES) : found));
  }
}
