package dev.shareledger.store.log;

import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.ledger.tree.LedgerKeys;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Keeps the newest snapshot of each cluster. */
public final class Snapshots {
  private static final Logger LOG = LoggerFactory.getLogger(Snapshots.class);

  private record Row(long size, byte[] mac, byte[] body) {}

  private final JdbcClient sql;
  private final LedgerKeys keys;

  public Snapshots(DataSource database, LedgerKeys keys) {
    this.sql = JdbcClient.create(database);
    this.keys = keys;
  }

  /** Call this only once the snapshot's last event is durable. */
  public void save(ClusterHead cluster, Snapshot snapshot) {
    byte[] body = snapshot.toBytes();
    long size = snapshot.tree().size();
    sql.sql(
            """
        insert into ledger.snapshots (cluster_id, size, mac, body) values (?, ?, ?, ?)
        on conflict (cluster_id) do update set size = excluded.size, mac = excluded.mac, body = excluded.body
        """)
        .params(
            cluster.id(),
            size,
            keys.sign(LedgerKeys.Purpose.SNAPSHOT, cluster.name(), cluster.origin(), size, body),
            body)
        .update();
  }

  /** Empty if there is none that is authentic, readable and within the log. */
  public Optional<Snapshot> load(ClusterHead cluster) {
    return sql.sql(
            "select size, mac, body from ledger.snapshots where cluster_id = ? and size <= ?")
        .params(cluster.id(), cluster.size())
        .query((row, n) -> new Row(row.getLong(1), row.getBytes(2), row.getBytes(3)))
        .optional()
        .flatMap(row -> open(cluster, row));
  }

  private Optional<Snapshot> open(ClusterHead cluster, Row row) {
    String fault = "it fails its MAC";
    if (keys.accepts(
        row.mac(),
        LedgerKeys.Purpose.SNAPSHOT,
        cluster.name(),
        cluster.origin(),
        row.size(),
        row.body())) {
      try {
        return Optional.of(Snapshot.fromBytes(row.body()));
      } catch (RuntimeException e) {
        fault = e.toString();
      }
    }
    LOG.warn("Ignoring the snapshot of cluster {}: {}", cluster.name(), fault);
    return Optional.empty();
  }
}
