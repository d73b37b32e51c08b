package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.allocation.Tenant;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.List;
import java.util.Map;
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
            state.index(), selectors, newId, ClusterSettings.nodeChoice(state.settings()));
    for (PendingClaim claim : state.pending().queue().earmarked()) {
      if (!claim.requireTicket().isAheadOf(priority, position)) {
        allocator.lift(requireNonNull(claim.earmark()));
      }
    }
    return allocator;
  }

  static Tenant tenant(ClusterState state, String namespace) {
    Namespace applied = state.inventory().find(Kind.NAMESPACE, namespace, Namespace.class);
    String label = applied == null ? null : applied.labels().get(Sharing.LABEL);
    return new Tenant(
        namespace,
        ClusterSettings.sharing(state.settings()),
        label == null ? null : Sharing.named(label));
  }

  /** Why a namespace may not be granted a claim, whatever room there is; null if it may. */
  static @Nullable Refusal barred(ClusterState state, String namespace, ClaimSpec spec) {
    Refusal denied = Access.refusal(state.inventory(), namespace, spec);
    return denied != null ? denied : FreezeDecider.refusal(state, namespace);
  }

  /** Places one claim of this rank under all rules, or explains why not. */
  static Placement place(
      ClusterState state,
      String namespace,
      ClaimSpec spec,
      Terms terms,
      long position,
      Context context) {
    Refusal refusal = barred(state, namespace, spec);
    if (refusal == null) {
      Placement placement;
      try (Allocator allocator =
          allocator(state, context.selectors(), context.newId(), terms.priority(), position)) {
        allocator.actFor(tenant(state, namespace));
        placement = allocator.place(List.of(spec), terms.node());
      }
      refusal =
          placement instanceof Placement.Granted granted
              ? new QuotaCheck(state)
                  .admit(namespace, QuotaCheck.billOf(granted.grants().get(0).shares()))
              : null;
      if (refusal == null) {
        return placement;
      }
    }
    return new Placement.Denied(0, refusal, Map.of());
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
      ClaimDraft claim,
      Placement.Grant grant,
      int priority,
      @Nullable Ticket ticket,
      boolean pinned) {
    return new ShareAllocated(
        claim,
        grant.node(),
        grant.shares(),
        Charge.of(grant.shares()),
        Charging.Basis.DECIDED,
        grant.reach(),
        grant.config(),
        priority,
        ticket == null ? null : ticket.position(),
        pinned,
        null);
  }
}
