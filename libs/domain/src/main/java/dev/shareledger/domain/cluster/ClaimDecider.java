package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides allocations and releases. */
final class ClaimDecider {
  // A claim may ask for no capacity at all, so capacity alone does not bound the memory of claims.
  private static final long NAMESPACE_MIB = 512;
  private static final long CLUSTER_MIB = 1024;

  private ClaimDecider() {}

  static Decision allocate(ClusterState state, Command.AllocateClaim command, Context context) {
    ClaimDraft draft = command.claim();
    Claim existing = state.claims().find(draft.namespace(), draft.name());
    if (existing != null) {
      return allocateAgain(existing, command);
    }
    Outcome stale = command.precondition().checkAbsent(title(draft.namespace(), draft.name()));
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    Refusal frozen = FreezeDecider.refusal(state, draft.namespace());
    if (frozen != null) {
      return refuse(command, frozen);
    }
    String full = fullScope(state.claims(), draft.namespace());
    if (full != null) {
      return refuse(
          command,
          Refusal.of(
              Reason.LIMIT_EXCEEDED, "The live claims of " + full + " MiB. Release some first."));
    }
    Placement placement =
        new Allocator(state.inventory(), state.index(), context.selectors(), context.newId())
            .place(draft.spec(), command.terms().node());
    if (!(placement instanceof Placement.Granted granted)) {
      return refuse(command, ((Placement.Denied) placement).refusal());
    }
    String uid = Objects.requireNonNullElseGet(draft.uid(), context.newId());
    ShareAllocated event =
        new ShareAllocated(
            new ClaimDraft(draft.namespace(), draft.name(), uid, draft.labels(), draft.spec()),
            granted.node(),
            granted.shares(),
            Charge.of(granted.shares()),
            Charging.Basis.DECIDED);
    return Decision.of(
        event, new Outcome.Allocated(event.toClaim(state.next(context.now())), true));
  }

  private static @Nullable String fullScope(Claims claims, String namespace) {
    if (claims.bytesIn(namespace) >= NAMESPACE_MIB << 20) {
      return "namespace " + namespace + " have reached its limit of " + NAMESPACE_MIB;
    }
    return claims.bytes() >= CLUSTER_MIB << 20
        ? "the cluster have reached its limit of " + CLUSTER_MIB
        : null;
  }

  private static Decision allocateAgain(Claim existing, Command.AllocateClaim command) {
    String title = title(existing.namespace(), existing.name());
    Outcome stale = command.precondition().check(title, existing.uid(), existing.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    String difference = null;
    if (!existing.spec().equals(command.claim().spec())) {
      difference = "with another spec";
    } else if (command.terms().node() != null && !command.terms().node().equals(existing.node())) {
      difference = "but not on node " + command.terms().node();
    } else if (command.claim().uid() != null && !command.claim().uid().equals(existing.uid())) {
      difference = "with another UID";
    }
    return difference == null
        ? Decision.unchanged(new Outcome.Allocated(existing, false))
        : refuse(
            command,
            Refusal.of(
                Reason.ALREADY_EXISTS,
                title
                    + " is already allocated, "
                    + difference
                    + ". Release it first, or use another name."));
  }

  private static Decision refuse(Command.AllocateClaim command, Refusal refusal) {
    return Decision.of(
        new ClaimRefused(command.claim(), command.terms().node(), refusal),
        new Outcome.Refused(refusal));
  }

  static Decision release(ClusterState state, Command.ReleaseClaim command) {
    Claim claim = state.claims().find(command.namespace(), command.name());
    Outcome released = new Outcome.Released(command.namespace(), command.name(), claim);
    if (claim == null) {
      return Decision.unchanged(released);
    }
    Outcome stale =
        command
            .precondition()
            .check(title(claim.namespace(), claim.name()), claim.uid(), claim.version());
    return stale == null
        ? Decision.of(ShareReleased.of(claim), released)
        : Decision.unchanged(stale);
  }

  private static String title(String namespace, String name) {
    return "Claim " + namespace + "/" + name;
  }
}
