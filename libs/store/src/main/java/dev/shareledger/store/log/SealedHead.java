package dev.shareledger.store.log;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.ledger.tree.TreeHead;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A head that the writer made: either just now, or as its MAC shows. */
public record SealedHead(ClusterHead cluster, TreeHead tree) {
  public SealedHead(ClusterHead before, String origin, TreeHead tree) {
    this(new ClusterHead(before.id(), before.name(), origin, tree.size()), tree);
  }

  /** Reads a row with {@link ClusterHead#COLUMNS}, tree and mac. Throws if it is not authentic. */
  static SealedHead of(ResultSet row, LedgerKeys keys) throws SQLException {
    ClusterHead head = ClusterHead.of(row);
    byte[] tree = row.getBytes("tree");
    if (!keys.accepts(
        row.getBytes("mac"),
        LedgerKeys.Purpose.HEAD,
        head.name(),
        head.origin(),
        head.size(),
        tree)) {
      throw new IllegalStateException(
          "the head of cluster "
              + head.name()
              + " fails its MAC: it was edited, or SHARELEDGER_LEDGER_KEY has changed");
    }
    return new SealedHead(head, TreeHead.fromBytes(head.size(), tree));
  }

  public Checkpoint checkpoint() {
    return Checkpoint.of(cluster.origin(), tree);
  }
}
