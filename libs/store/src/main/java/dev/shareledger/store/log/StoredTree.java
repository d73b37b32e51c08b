package dev.shareledger.store.log;

import dev.shareledger.ledger.proof.Subtree;
import dev.shareledger.ledger.tree.Hash;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The Merkle hashes that are kept with a cluster's events: one row for each subtree. */
public final class StoredTree implements Subtree.Source {
  private final JdbcClient sql;
  private final int cluster;

  StoredTree(JdbcClient sql, int cluster) {
    this.sql = sql;
    this.cluster = cluster;
  }

  /**
   * {@inheritDoc}
   *
   * @throws DamagedLogException if a row or one of its hashes is missing
   */
  @Override
  public Map<Subtree, Hash> read(Set<Subtree> wanted) {
    Map<Long, byte[]> rows = new HashMap<>();
    if (!wanted.isEmpty()) {
      sql.sql(
              "select position, hashes from ledger.events where cluster_id = ? and position = any(?)")
          .param(cluster)
          .param(wanted.stream().map(Subtree::lastLeaf).distinct().toArray(Long[]::new))
          .query(
              row -> {
                rows.put(row.getLong(1), row.getBytes(2));
              });
    }
    Map<Subtree, Hash> found = new HashMap<>();
    for (Subtree subtree : wanted) {
      byte[] hashes = rows.get(subtree.lastLeaf());
      int end = (subtree.level() + 1) * Hash.BYTES;
      if (hashes == null || hashes.length < end) {
        throw new DamagedLogException(
            subtree.lastLeaf(), hashes == null ? "is missing from the log" : "has lost its hashes");
      }
      found.put(subtree, Hash.fromBytes(Arrays.copyOfRange(hashes, end - Hash.BYTES, end)));
    }
    return found;
  }
}
