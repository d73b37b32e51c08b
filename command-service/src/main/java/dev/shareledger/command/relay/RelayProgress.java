package dev.shareledger.command.relay;

import dev.shareledger.store.log.ClusterHead;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * How much of each log Kafka has acknowledged. It may be behind, which only repeats some events.
 */
final class RelayProgress {
  /** A log, and whether it has events that are not known to be published and signed for. */
  record Backlog(ClusterHead cluster, boolean unserved) {}

  private final JdbcClient sql;
  private final String replica;

  RelayProgress(DataSource database, String replica) {
    this.sql = JdbcClient.create(database);
    this.replica = replica;
  }

  /** Never more than has been served under the present origin: the count may be of lost events. */
  long published(ClusterHead cluster) {
    return sql.sql(
            "select least(published, size) from ledger.relay join ledger.checkpoints using (cluster_id) where cluster_id = ? and origin = ?")
        .params(cluster.id(), cluster.origin())
        .query(Long.class)
        .optional()
        .orElse(0L);
  }

  /** Of the clusters that this replica owns, or that nobody does: all, or only the unserved. */
  List<Backlog> backlogs(boolean all) {
    return sql.sql(
            """
        select * from (
          select id, name, origin, c.size, c.size > least(coalesce(published, 0), coalesce(k.size, 0)) as unserved
          from ledger.clusters c left join ledger.relay r on r.cluster_id = id left join ledger.checkpoints k using (origin)
          where c.size > 0 and (owner = ? or lease_until < now())
        ) mine where unserved or ?
        """)
        .params(replica, all)
        .query((row, n) -> new Backlog(ClusterHead.of(row), row.getBoolean(5)))
        .list();
  }

  /** By origin. One that the database no longer has is passed over. */
  void save(Map<String, Long> published) {
    if (!published.isEmpty()) {
      sql.sql(
              """
          insert into ledger.relay select id, count from unnest(?, ?) as given(origin, count) join ledger.clusters using (origin) order by 1
          on conflict (cluster_id) do update set published = excluded.published
          """)
          .param(published.keySet().toArray(String[]::new))
          .param(published.values().toArray(Long[]::new))
          .update();
    }
  }
}
