package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareAllocated;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the deciders that grant claims have in common. */
final class Granting {
  /** The position of a claim that is not in the queue: behind all that are. */
  static final long UNQUEUED = Long.MAX_VALUE;

  private Granting() {}

  /**
   * For a claim of this rank. It may take the room that is kept for itself, or for one behind it.
   */
  static Allocator allocator(
      ClusterState state,
      SelectorEngine selectors,
      Supplier<String> newId,
      int priority,
      long position) {
    Allocator allocator =
        new Allocator(
            state.index(),
            selectors,
            newId,
            ClusterSettings.nodeChoice(requireNonNull(state.info()).settings()));
    for (PendingClaim claim : state.pending().queue().earmarked()) {
      if (!claim.requireTicket().isAheadOf(priority, position)) {
        allocator.lift(requireNonNull(claim.earmark()));
      }
    }
    return allocator;
  }

  /**
   * The draft with its UID: its own, that of the pending claim that it stands for, or a new one.
   */
  static ClaimDraft identified(ClaimDraft draft, @Nullable PendingClaim pending, Context context) {
    return draft.withUid(
        pending == null
            ? Objects.requireNonNullElseGet(draft.uid(), context.newId())
            : pending.uid());
  }

  static ShareAllocated event(
      ClaimDraft claim, Placement.Grant grant, int priority, @Nullable Ticket ticket) {
    return new ShareAllocated(
        claim,
        grant.node(),
        grant.shares(),
        Charge.of(grant.shares()),
        Charging.Basis.DECIDED,
        grant.reach(),
        grant.config(),
        priority,
        ticket == null ? null : ticket.position());
  }
}
