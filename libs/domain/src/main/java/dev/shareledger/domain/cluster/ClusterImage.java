package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.Stamp;
import java.util.List;

/**
 * All of a cluster's state, as immutable values that any thread may read.
 *
 * @param last the newest event that it includes
 */
public record ClusterImage(
    Stamp last,
    ClusterInfo info,
    List<Stored<?>> objects,
    List<Claim> claims,
    List<Freeze> freezes,
    List<PendingClaim> pending) {
  public ClusterImage {
    objects = List.copyOf(objects);
    claims = List.copyOf(claims);
    freezes = List.copyOf(freezes);
    pending = List.copyOf(pending);
  }
}
