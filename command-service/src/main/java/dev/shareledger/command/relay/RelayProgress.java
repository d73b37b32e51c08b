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
  /** A log with events that are not known to be published. */
  record Backlog(ClusterHead cluster, long published) {}

  private final JdbcClient sql;
  private final String replica;

  RelayProgress(DataSource database, String replica) {
    this.sql = JdbcClient.create(database);
    this.replica = replica;
  }

  long published(int cluster) {
    return sql.sql("select published from ledger.relay where cluster_id = ?")
        .param(cluster)
        .query(Long.class)
        .optional()
        .orElse(0L);
  }

  /** Of the clusters that this replica owns, or that nobody does. */
  List<Backlog> backlogs() {
    return sql.sql(
            """
        select id, name, origin, size, coalesce(published, 0)
        from ledger.clusters left join ledger.relay on cluster_id = id
        where size > coalesce(published, 0) and (owner = ? or lease_until < now())
        """)
        .param(replica)
        .query((row, n) -> new Backlog(ClusterHead.of(row), row.getLong(5)))
        .list();
  }

  void save(Map<Integer, Long> published) {
    if (!published.isEmpty()) {
      sql.sql(
              """
          insert into ledger.relay select * from unnest(?, ?) order by 1
          on conflict (cluster_id) do update set published = greatest(relay.published, excluded.published)
          """)
          .param(published.keySet().toArray(Integer[]::new))
          .param(published.values().toArray(Long[]::new))
          .update();
    }
  }
}
