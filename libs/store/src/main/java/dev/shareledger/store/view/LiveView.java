package dev.shareledger.store.view;

import dev.shareledger.store.log.ClusterHead;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The generation of a cluster's views that queries read.
 *
 * @param id the {@code view_id} of its rows; 0 until the projection has started
 * @param position the newest event in it, or -1
 * @param error why it has stopped, if it has
 */
public record LiveView(ClusterHead cluster, int id, long position, @Nullable String error) {
  /** One projection fills all of the audit tables, so that they always agree with each other. */
  public static final String PROJECTION = "audit";

  /**
   * Raise this in a release that puts other rows or values in the views for the same events. Views
   * of any other format are then made again.
   */
  public static final int FORMAT = 5;

  // A generation that cannot be right counts as none, even before the projection has noticed.
  private static final String SELECT =
      """
      select c.id, c.name, c.origin, c.size, coalesce(p.id, 0), coalesce(p.position, -1), p.error
      from ledger.clusters c left join views.projections p on p.cluster_id = c.id and p.live and p.name = 'audit'
        and p.format = %d and p.origin = c.origin and p.position < c.size
      where c.size > 0 and
      """
          .formatted(FORMAT);

  /** Empty if there is no such cluster. */
  public static Optional<LiveView> find(JdbcClient sql, String cluster) {
    return sql.sql(SELECT + "c.name = ?").param(cluster).query(LiveView::of).optional();
  }

  public static List<LiveView> started(JdbcClient sql) {
    return sql.sql(SELECT + "p.id is not null").query(LiveView::of).list();
  }

  /** The views that have not seen all of their log. */
  public static List<LiveView> behind(JdbcClient sql) {
    return sql.sql(SELECT + "coalesce(p.position, -1) < c.size - 1").query(LiveView::of).list();
  }

  private static LiveView of(ResultSet row, int number) throws SQLException {
    return new LiveView(ClusterHead.of(row), row.getInt(5), row.getLong(6), row.getString(7));
  }

  public long lag() {
    return cluster.position() - position;
  }
}
