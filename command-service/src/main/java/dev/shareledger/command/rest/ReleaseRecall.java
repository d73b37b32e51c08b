package dev.shareledger.command.rest;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.RecordedEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out from a command's events whether it released several claims, and how each went. */
final class ReleaseRecall {
  private final Map<String, Outcome> byName = new LinkedHashMap<>();
  private boolean didMore;

  void note(RecordedEvent recorded, ClusterState before) {
    if (didMore) {
      return;
    }
    if (recorded.event() instanceof ClaimWithdrawn gone) {
      PendingClaim claim = before.pending().find(gone.namespace(), gone.claim());
      if (claim != null) {
        byName.put(gone.claim(), new Outcome.Withdrawn(claim));
      }
    } else if (recorded.event() instanceof AllocationEvent event) {
      noteStep(event, recorded.envelope().stamp(), before);
    } else {
      didMore = true;
    }
  }

  private void noteStep(AllocationEvent event, Stamp at, ClusterState before) {
    if (event instanceof ShareReleased gone && gone.cause() == null) {
      put(event, before.claims().find(gone.namespace(), gone.claim()));
    } else if (event instanceof AllocationEnded ended && ended.cause() == EndCause.DELETED) {
      Claim claim = before.claims().findGrant(ended.grant());
      put(event, claim == null ? null : ended.after(claim, at));
    } else if (byName.get(event.claim()) instanceof Outcome.Released released
        && released.claim() != null) {
      put(event, event.after(released.claim(), at));
    }
  }

  private void put(AllocationEvent event, @Nullable Claim claim) {
    byName.put(event.claim(), new Outcome.Released(event.namespace(), event.claim(), claim));
  }

  /**
   * Null for any other command. A pod or a group that takes its claims along has events of its own.
   */
  @Nullable Outcome outcome() {
    return didMore || byName.size() < 2
        ? null
        : new Outcome.ReleasedAll(List.copyOf(byName.values()));
  }
}
