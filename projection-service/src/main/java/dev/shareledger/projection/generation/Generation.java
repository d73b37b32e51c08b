package dev.shareledger.projection.generation;

import dev.shareledger.ledger.tree.Hash;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One filling of a cluster's views, as it stood when it was read.
 *
 * @param id the {@code view_id} of its rows
 * @param position its newest event, or -1
 * @param leaf that event's hash
 */
public record Generation(int id, int cluster, long position, @Nullable Hash leaf) {
  static final String COLUMNS = "id, cluster_id, position, leaf";

  /** The generation is no longer as it was read: advanced, replaced or withdrawn. */
  public static final class MovedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public MovedException(Generation generation) {
      super(
          "the views have moved or been replaced since generation "
              + generation.id()
              + " stood at position "
              + generation.position(),
          null,
          false,
          false);
    }
  }

  static Generation of(ResultSet row, int number) throws SQLException {
    byte[] leaf = row.getBytes(4);
    return new Generation(
        row.getInt(1),
        row.getInt(2),
        row.getLong(3),
        leaf == null || leaf.length != Hash.BYTES ? null : Hash.fromBytes(leaf));
  }
}
