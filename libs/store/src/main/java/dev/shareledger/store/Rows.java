package dev.shareledger.store;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows to be sent as one array for each column, so that a batch of any size is one prepared
 * statement over {@code unnest}.
 */
public final class Rows {
  private final List<String> types;
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  /**
   * Takes each column's type: {@code int4}, {@code int8}, {@code bool}, {@code text} or {@code
   * bytea}.
   */
  public Rows(String... types) {
    this.types = List.of(types);
  }

  public void add(@Nullable Object... row) {
    if (row.length != types.size()) {
      throw new IllegalArgumentException(row.length + " values for " + types.size() + " columns");
    }
    rows.add(row);
  }

  /** Takes the rows of another, which has the same columns. */
  public void addAll(Rows others) {
    rows.addAll(others.rows);
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  public int size() {
    return rows.size();
  }

  /** Binds one parameter for each column, from an index on, and returns the next index. */
  public int bind(PreparedStatement statement, int first) throws SQLException {
    for (int column = 0; column < types.size(); column++) {
      // The driver sends an array in binary only if it has the exact element type.
      @Nullable Object[] values =
          switch (types.get(column)) {
            case "int4" -> new Integer[rows.size()];
            case "int8" -> new Long[rows.size()];
            case "bool" -> new Boolean[rows.size()];
            case "text" -> new String[rows.size()];
            case "bytea" -> new byte[rows.size()][];
            default -> throw new IllegalArgumentException("no array of " + types.get(column));
          };
      for (int row = 0; row < values.length; row++) {
        values[row] = rows.get(row)[column];
      }
      statement.setArray(
          first + column, statement.getConnection().createArrayOf(types.get(column), values));
    }
    return first + types.size();
  }

  /** A time as microseconds since 1970, for {@code ledger.from_micros}. */
  public static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
  }
}
