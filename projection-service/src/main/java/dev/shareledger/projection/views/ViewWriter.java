package dev.shareledger.projection.views;

import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs statements whose first parameter is the view's id, and whose others are columns of rows. */
record ViewWriter(JdbcTemplate sql, int view) {
  /** Returns how many rows it changed. */
  int run(String statement, Rows rows) {
    return rows.isEmpty()
        ? 0
        : sql.update(
            statement,
            prepared -> {
              prepared.setInt(1, view);
              rows.bind(prepared, 2);
            });
  }

  static String json(Object value) {
    return LedgerJson.MAPPER.writeValueAsString(value);
  }

  static @Nullable String jsonUnlessEmpty(List<?> values) {
    return values.isEmpty() ? null : json(values);
  }

  static @Nullable Long position(@Nullable Stamp stamp) {
    return stamp == null ? null : stamp.position();
  }

  static @Nullable Long micros(@Nullable Stamp stamp) {
    return stamp == null ? null : Rows.micros(stamp.time());
  }
}
