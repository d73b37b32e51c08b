package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.TreeHead;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The right to extend one cluster's log, until someone writes another token to its head row.
 *
 * @param tree the authenticated head at the moment that the lease was taken
 * @param dueAt when the writer had work of its own to do, as of that moment; null for never
 */
public record Lease(ClusterHead cluster, UUID token, TreeHead tree, @Nullable Instant dueAt) {
  public SealedHead head() {
    return new SealedHead(cluster, tree);
  }

  /** The same right, to go on under another origin from the next commit. */
  public Lease under(String origin) {
    return new Lease(new SealedHead(cluster, origin, tree).cluster(), token, tree, dueAt);
  }

  /** Another replica owns the cluster. */
  public static final class NotOwnerException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotOwnerException(String cluster) {
      super("cluster " + cluster + " is owned by another replica");
    }
  }
}
