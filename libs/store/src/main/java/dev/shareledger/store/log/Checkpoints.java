package dev.shareledger.store.log;

import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The checkpoints that may be served, and the keys that have signed them. */
public final class Checkpoints {
  /** A signed note, whose events Kafka has acknowledged. */
  public record Served(String origin, long size, Instant signedAt, String note) {}

  /** A verifier key, and the size of the first checkpoint that it is known to have signed. */
  public record Key(String key, long firstSize, Instant addedAt) {}

  private final JdbcClient sql;

  public Checkpoints(DataSource database) {
    sql = JdbcClient.create(database);
  }

  /** The newest under the cluster's present origin. */
  public Optional<Served> latest(ClusterHead cluster) {
    return sql.sql(
            "select origin, size, signed_at, note from ledger.checkpoints where origin = ? and cluster_id = ?")
        .params(cluster.origin(), cluster.id())
        .query(
            (row, n) ->
                new Served(
                    row.getString(1),
                    row.getLong(2),
                    row.getObject(3, OffsetDateTime.class).toInstant(),
                    row.getString(4)))
        .optional();
  }

  /** Under all of the cluster's origins, oldest first. */
  public List<Key> keys(int cluster) {
    return sql.sql(
            "select key, first_size, added_at from ledger.verifier_keys where cluster_id = ? order by added_at, key")
        .param(cluster)
        .query(
            (row, n) ->
                new Key(
                    row.getString(1),
                    row.getLong(2),
                    row.getObject(3, OffsetDateTime.class).toInstant()))
        .list();
  }

  /**
   * Keeps a checkpoint unless a larger one of its origin is there, or the database has lost its
   * events. Add its keys first.
   */
  public void save(int cluster, SignedCheckpoint signed) {
    sql.sql(
            """
        insert into ledger.checkpoints (origin, cluster_id, size, signed_at, note)
        select origin, id, ?, clock_timestamp(), ? from ledger.clusters where origin = ? and id = ? and size >= ?
        on conflict (origin) do update set size = excluded.size, signed_at = excluded.signed_at, note = excluded.note
        where checkpoints.size <= excluded.size
        """)
        .params(
            signed.checkpoint().size(),
            signed.toString(),
            signed.checkpoint().origin(),
            cluster,
            signed.checkpoint().size())
        .update();
  }

  /** Returns whether the key is new. */
  public boolean addKey(int cluster, VerifierKey key, long size) {
    return sql.sql(
                "insert into ledger.verifier_keys (key, cluster_id, first_size) values (?, ?, ?) on conflict do nothing")
            .params(key.toString(), cluster, size)
            .update()
        == 1;
  }
}
