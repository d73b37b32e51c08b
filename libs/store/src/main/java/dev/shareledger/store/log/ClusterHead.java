package dev.shareledger.store.log;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A cluster's log as it stood when it was read.
 *
 * @param size how many events are committed; 0 means that the cluster does not exist yet
 */
public record ClusterHead(int id, String name, String origin, long size) {
  public static final String COLUMNS = "id, name, origin, size";

  /** Reads a row that begins with {@link #COLUMNS}. */
  public static ClusterHead of(ResultSet row) throws SQLException {
    return new ClusterHead(row.getInt(1), row.getString(2), row.getString(3), row.getLong(4));
  }

  /** The newest event's position. */
  public long position() {
    return size - 1;
  }
}
