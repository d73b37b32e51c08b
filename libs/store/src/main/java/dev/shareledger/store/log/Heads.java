package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.LedgerKeys;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads head rows without taking their leases, and notes which PostgreSQL they were checked on. */
public final class Heads {
  // A new server has another identifier, a promoted or rewound one another timeline, and a dump
  // that
  // was loaded into the same server other object ids. A copy of the files shows in none of them.
  private static final String SERVER =
      """
      (select concat_ws('/', system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8),
        (select oid from pg_database where datname = current_database()), to_regclass('ledger.events')::oid)
      from pg_control_system())
      """;
  private static final String UNSETTLED = "unsettled";
  private static final String FREE = "coalesce(owner = ? or lease_until < now(), true)";
  private static final String MOVED = "coalesce(server <> " + SERVER + ", false) as moved";

  /**
   * An authentic head.
   *
   * @param server as it was last noted; null if it never was
   * @param moved whether the log has been restored, or has failed over, since then
   */
  public record Found(SealedHead head, @Nullable String server, boolean moved) {
    public boolean isUnsettled() {
      return UNSETTLED.equals(server);
    }
  }

  /**
   * A head that has not been authenticated.
   *
   * @param free whether this replica owns it, or nobody does
   */
  public record Glance(ClusterHead cluster, boolean moved, boolean free) {}

  private final JdbcClient sql;
  private final LedgerKeys keys;
  private final String replica;

  public Heads(DataSource database, LedgerKeys keys, String replica) {
    this.sql = JdbcClient.create(database);
    this.keys = keys;
    this.replica = replica;
  }

  /**
   * Also finds a head without events.
   *
   * @throws IllegalStateException if it is not authentic
   */
  public Optional<Found> find(String cluster) {
    return sql.sql(
            "select id, name, origin, size, tree, mac, server, "
                + MOVED
                + " from ledger.clusters where name = ?")
        .param(cluster)
        .query(
            (row, n) ->
                new Found(
                    SealedHead.of(row, keys), row.getString("server"), row.getBoolean("moved")))
        .optional();
  }

  public List<Glance> all() {
    return sql.sql(
            "select id, name, origin, size, "
                + MOVED
                + ", "
                + FREE
                + " as free from ledger.clusters")
        .param(replica)
        .query(
            (row, n) ->
                new Glance(ClusterHead.of(row), row.getBoolean("moved"), row.getBoolean("free")))
        .list();
  }

  /**
   * Notes that the log is whole on this server, unless another replica holds it or has made a note
   * meanwhile.
   */
  public void settle(Found found) {
    if (found.moved() || found.server() == null) {
      sql.sql(
              "update ledger.clusters set server = "
                  + SERVER
                  + " where id = ? and server is not distinct from ?::text and "
                  + FREE)
          .param(found.head().cluster().id())
          .param(found.server())
          .param(replica)
          .update();
    }
  }

  /** Whether some log has been found whole on this server, and none is in doubt. */
  public boolean areAllSettled() {
    return sql.sql("select coalesce(bool_and(server = " + SERVER + "), false) from ledger.clusters")
        .query(Boolean.class)
        .single();
  }

  /** Makes a log count as moved, so that it takes no commands until it has been filled. */
  public void unsettle(int cluster) {
    sql.sql("update ledger.clusters set server = ? where id = ?")
        .params(UNSETTLED, cluster)
        .update();
  }
}
