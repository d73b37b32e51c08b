package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.TreeHead;
import java.util.UUID;

/**
 * The right to extend one cluster's log, until someone writes another token to its head row.
 *
 * @param tree the authenticated head at the moment that the lease was taken
 */
public record Lease(ClusterHead cluster, UUID token, TreeHead tree) {
  /** Another replica owns the cluster. */
  public static final class NotOwnerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotOwnerException(String cluster) {
      super("cluster " + cluster + " is owned by another replica");
    }
  }
}
