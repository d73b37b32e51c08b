package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.Hash;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The answers that have been given, by key. They are written by {@link LogAppender}. */
public final class IdempotencyKeys {
  private static final int PURGE_ROWS = 10_000;

  /** A key's first request and what it was told. */
  public record Use(Hash request, Answer answer) {}

  /** A key in one cluster. */
  public record Key(int cluster, Hash hash) {}

  private final JdbcClient sql;

  public IdempotencyKeys(DataSource database) {
    sql = JdbcClient.create(database);
  }

  public Map<Hash, Use> find(int cluster, List<Hash> keys) {
    Map<Hash, Use> found = new HashMap<>();
    find(keys.stream().map(hash -> new Key(cluster, hash)).toList())
        .forEach((key, use) -> found.put(key.hash(), use));
    return found;
  }

  /** Those that have been used, of any clusters, in one query. */
  public Map<Key, Use> find(List<Key> keys) {
    Map<Key, Use> found = new HashMap<>();
    if (!keys.isEmpty()) {
      sql.sql(
              """
              select n, request_hash, status, position, version, answer
              from unnest(?, ?) with ordinality as wanted(hash, cluster, n), lateral (
                select * from ledger.idempotency_keys where key_hash = hash and cluster_id = cluster offset 0
              ) used
              """)
          .param(keys.stream().map(key -> key.hash().toBytes()).toArray(byte[][]::new))
          .param(keys.stream().mapToInt(Key::cluster).toArray())
          .query(
              row -> {
                Answer answer =
                    new Answer(
                        row.getInt(3),
                        row.getLong(4),
                        row.getObject(5, Long.class),
                        row.getBytes(6));
                found.put(
                    keys.get(row.getInt(1) - 1), new Use(Hash.fromBytes(row.getBytes(2)), answer));
              });
    }
    return found;
  }

  /** Deletes the keys that are older than a retention, in short transactions. */
  public void purge(Duration retention) {
    int deleted = PURGE_ROWS;
    while (deleted == PURGE_ROWS && !Thread.currentThread().isInterrupted()) {
      deleted =
          sql.sql(
                  """
          delete from ledger.idempotency_keys where ctid = any(array(
            select ctid from ledger.idempotency_keys where created_at < now() - ? * interval '1 ms' limit ?))
          """)
              .params(retention.toMillis(), PURGE_ROWS)
              .update();
    }
  }

  /** Makes room for keys that were used again after their first answers had expired. */
  public void forget(int cluster, Collection<Hash> keys) {
    sql.sql("delete from ledger.idempotency_keys where key_hash = any(?) and cluster_id = ?")
        .param(keys.stream().map(Hash::toBytes).toArray(byte[][]::new))
        .param(cluster)
        .update();
  }
}
