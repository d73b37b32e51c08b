package dev.shareledger.projection.jobs;

import dev.shareledger.ledger.format.Attribution;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A job, as it stood when it was read.
 *
 * @param done events so far
 * @param from the first event that it replays
 * @param error why it failed or, while it is running, why it has to wait
 * @param comparison the result of a comparison, as JSON; left out of lists
 */
public record Job(
    String id,
    long number,
    int clusterId,
    String cluster,
    Kind kind,
    State state,
    long done,
    long total,
    long from,
    @Nullable String topic,
    Attribution who,
    Instant createdAt,
    @Nullable Instant finishedAt,
    @Nullable String error,
    @Nullable Long errorPosition,
    @Nullable String comparison) {
  /** What a job does. */
  public enum Kind {
    REBUILD,
    COMPARE,
    REPUBLISH;

    @Override
    public String toString() {
      return label(this);
    }
  }

  /** A job that waits for its turn is running too. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    @Override
    public String toString() {
      return label(this);
    }
  }

  /** What an operator has asked for. */
  public record Order(Kind kind, long from, long total, @Nullable String topic) {}

  static final String SELECT =
      "select j.*, c.name from ledger.jobs j join ledger.clusters c on c.id = j.cluster_id where ";

  private static String label(Enum<?> value) {
    return value.name().charAt(0) + value.name().substring(1).toLowerCase(Locale.ROOT);
  }

  static Job of(ResultSet row, boolean withComparison) throws SQLException {
    OffsetDateTime finished = row.getObject("finished_at", OffsetDateTime.class);
    return new Job(
        row.getString("id"),
        row.getLong("number"),
        row.getInt("cluster_id"),
        row.getString("name"),
        Kind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT)),
        State.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
        row.getLong("done"),
        row.getLong("total"),
        row.getLong("from_position"),
        row.getString("topic"),
        new Attribution(
            row.getString("actor"),
            row.getString("on_behalf_of"),
            row.getString("reason"),
            row.getString("reference")),
        row.getObject("created_at", OffsetDateTime.class).toInstant(),
        finished == null ? null : finished.toInstant(),
        row.getString("error"),
        row.getObject("error_position", Long.class),
        withComparison ? row.getString("comparison") : null);
  }
}
