package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.PendingClaims;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.quota.Accounts;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Applies the events of claims to their two parts, and tells the index and the queue what follows.
 */
final class ClaimBook {
  private final GrantBook grants;
  private final PendingClaims pending;
  private final Accounts accounts;
  private final DeviceIndex index;
  private final Chores chores;

  ClaimBook(
      GrantBook grants,
      PendingClaims pending,
      Accounts accounts,
      DeviceIndex index,
      Chores chores) {
    this.grants = grants;
    this.accounts = accounts;
    this.pending = pending;
    this.index = index;
    this.chores = chores;
  }

  void restore(ClusterImage image) {
    image.claims().forEach(grants::add);
    for (PendingClaim claim : image.pending()) {
      add(claim);
      lay(claim.earmark());
    }
  }

  /** Returns false if the event is not one of these. */
  boolean apply(Event event, Stamp stamp, ClusterInfo info) {
    if (event instanceof ShareAllocated allocated) {
      allocate(allocated, stamp, info);
    } else if (event instanceof AllocationEvent change) {
      grants.apply(change, stamp);
    } else if (event instanceof ClaimApplied applied) {
      add(
          new PendingClaim(
              applied.claim(), null, supersede(event, applied.claim(), stamp), stamp.position()));
    } else if (event instanceof ClaimQueued queued) {
      add(queued.toPending(stamp, supersede(event, queued.claim(), stamp)));
      if (queued.refusal().reason() == Reason.DEVICE_LOST) {
        // It has not been tried anywhere yet.
        chores.changedEverywhere();
      }
      reviewIfEager(info);
    } else if (event instanceof ClaimEarmarked earmarked) {
      PendingClaim claim =
          require(event, earmarked.namespace(), earmarked.claim(), earmarked.uid());
      lift(claim.earmark());
      pending.earmark(claim, earmarked.earmark(), stamp.position());
      lay(earmarked.earmark());
    } else if (event instanceof ClaimWithdrawn withdrawn) {
      remove(require(event, withdrawn.namespace(), withdrawn.claim(), withdrawn.uid()));
      reviewIfEager(info);
      if (withdrawn.cause() == ClaimWithdrawn.Cause.TOO_LARGE) {
        // It has spoilt a whole round of grants.
        chores.changedEverywhere();
      }
    } else {
      return false;
    }
    return true;
  }

  private void allocate(ShareAllocated event, Stamp stamp, ClusterInfo info) {
    Claim claim = event.toClaim(stamp);
    supersede(event, event.claim(), stamp);
    grants.add(claim);
    if (pending.queued() > 0
        && event.basis() == Charging.Basis.DECIDED
        && !event.charges().isEmpty()) {
      long position = requireNonNullElse(event.queuedAt(), stamp.position());
      if (pending
          .queue()
          .overtake(event.priority(), position, ClusterSettings.queueOvertakes(info.settings()))) {
        chores.review(Command.ServeQueue.Review.MISSING);
      }
      reviewIfEager(info);
    }
  }

  /** With no overtaking allowed, a claim is due an earmark as soon as it is first in its line. */
  private void reviewIfEager(ClusterInfo info) {
    if (ClusterSettings.queueOvertakes(info.settings()) == 0) {
      chores.review(Command.ServeQueue.Review.MISSING);
    }
  }

  /**
   * Removes the pending claim that an event carries on, if there is one, and returns when the claim
   * was created.
   */
  private Instant supersede(Event event, ClaimDraft claim, Stamp stamp) {
    grants.nameTaken(claim.namespace(), claim.name());
    PendingClaim before = pending.find(claim.namespace(), claim.name());
    if (before == null) {
      return stamp.time();
    }
    ClusterState.requireSameUid(event, requireNonNull(claim.uid()), before.uid());
    remove(before);
    return before.createdAt();
  }

  private PendingClaim require(Event event, String namespace, String name, String uid) {
    PendingClaim claim = pending.find(namespace, name);
    if (claim == null) {
      throw new IllegalStateException(event.subject() + " is not pending");
    }
    ClusterState.requireSameUid(event, uid, claim.uid());
    return claim;
  }

  private void add(PendingClaim claim) {
    pending.add(claim);
    accounts.charge(claim.claim().namespace(), Bill.of(claim.claim().spec()));
  }

  private void remove(PendingClaim claim) {
    accounts.refund(claim.claim().namespace(), Bill.of(claim.claim().spec()));
    pending.remove(claim);
    lift(claim.earmark());
  }

  private void lay(@Nullable Earmark earmark) {
    if (earmark != null) {
      index.earmarkChanged(earmark, true);
    }
  }

  private void lift(@Nullable Earmark earmark) {
    if (earmark != null) {
      index.earmarkChanged(earmark, false);
      earmark.parts().forEach(part -> chores.freed(part.deviceId()));
      chores.review(Command.ServeQueue.Review.MISSING);
    }
  }
}
