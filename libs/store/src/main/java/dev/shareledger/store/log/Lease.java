package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.TreeHead;
import java.util.UUID;

/**
 * The right to extend one cluster's log, until someone writes another token to its head row.
 *
 * @param tree the authenticated head at the moment that the lease was taken
 */
public record Lease(ClusterHead cluster, UUID token, TreeHead tree) {
  public SealedHead head() {
    return new SealedHead(cluster, tree);
  }

  /** The same right, to go on under another origin from the next commit. */
  public Lease under(String origin) {
    return new Lease(new SealedHead(cluster, origin, tree).cluster(), token, tree);
  }

  /** Another replica owns the cluster. */
  public static final class NotOwnerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotOwnerException(String cluster) {
      super("cluster " + cluster + " is owned by another replica");
    }
  }
}
