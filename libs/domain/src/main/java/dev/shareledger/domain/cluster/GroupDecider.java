package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides several claims of one namespace, all or none. One that is allocated already stays as it
 * is.
 */
final class GroupDecider {
  private final ClusterState state;
  private final Command.AllocateClaims command;
  private final Context context;
  private final List<ClaimDraft> fresh = new ArrayList<>();
  private @Nullable String node;

  private GroupDecider(ClusterState state, Command.AllocateClaims command, Context context) {
    this.state = state;
    this.command = command;
    this.context = context;
    this.node = command.node();
    command.claims().stream().filter(draft -> allocated(draft) == null).forEach(fresh::add);
  }

  static Decision allocate(ClusterState state, Command.AllocateClaims command, Context context) {
    return new GroupDecider(state, command, context).decide();
  }

  private @Nullable Claim allocated(ClaimDraft draft) {
    return state.claims().find(draft.namespace(), draft.name());
  }

  private @Nullable PendingClaim pending(ClaimDraft draft) {
    return state.pending().find(draft.namespace(), draft.name());
  }

  private Decision decide() {
    List<FieldError> errors = new ArrayList<>();
    fresh.forEach(
        draft -> errors.addAll(Gate.adminErrors(state, draft, "ResourceClaim/" + draft.name())));
    if (!errors.isEmpty()) {
      return InventoryDecider.invalid(errors);
    }
    for (ClaimDraft draft : command.claims()) {
      Refusal clash = clashOf(draft);
      if (clash != null) {
        return refuse(draft, clash, Map.of());
      }
    }
    if (fresh.isEmpty()) {
      return grant(List.of());
    }
    QuotaCheck quotas = new QuotaCheck(state);
    for (ClaimDraft draft : fresh) {
      Refusal barred = Granting.barred(state, draft.namespace(), draft.spec());
      barred = barred == null && pending(draft) == null ? Gate.admit(state, draft, quotas) : barred;
      if (barred != null) {
        return refuse(draft, barred, Map.of());
      }
    }
    Placement placement = place(fresh.stream().map(ClaimDraft::spec).toList());
    if (placement instanceof Placement.Denied denied) {
      return refuse(fresh.get(denied.claim()), denied.refusal(), denied.holders());
    }
    List<Placement.Grant> grants = ((Placement.Granted) placement).grants();
    for (int i = 0; i < grants.size(); i++) {
      Refusal over =
          quotas.admit(fresh.get(i).namespace(), QuotaCheck.billOf(grants.get(i).shares()));
      if (over != null) {
        return refuse(fresh.get(i), over, Map.of());
      }
    }
    return grant(grants);
  }

  private @Nullable Refusal clashOf(ClaimDraft draft) {
    Claim existing = allocated(draft);
    if (existing == null) {
      PendingClaim pending = pending(draft);
      return pending == null ? null : Gate.clash(draft, null, pending);
    }
    if (command.sameNode() && node == null) {
      node = existing.node();
    }
    return Gate.clash(draft, existing.shares().isEmpty() ? null : node, existing);
  }

  private Placement place(List<ClaimSpec> specs) {
    try (Allocator allocator =
        Granting.allocator(
            state, context.selectors(), context.newId(), command.priority(), Granting.UNQUEUED)) {
      allocator.actFor(Granting.tenant(state, fresh.get(0).namespace()));
      return command.sameNode() || node != null
          ? allocator.place(specs, node)
          : allocator.placeApart(specs);
    }
  }

  private Decision grant(List<Placement.Grant> grants) {
    Stamp first = state.next(context.now());
    List<Event> events = new ArrayList<>();
    List<Outcome.Allocated> answers = new ArrayList<>();
    for (ClaimDraft draft : command.claims()) {
      Claim claim = allocated(draft);
      boolean created = claim == null;
      if (claim == null) {
        ShareAllocated event =
            Granting.event(
                Granting.identified(draft, pending(draft), context),
                grants.get(events.size()),
                command.priority(),
                null,
                command.sameNode() || node != null);
        claim = event.toClaim(new Stamp(first.position() + events.size(), first.time()));
        events.add(event);
      }
      answers.add(new Outcome.Allocated(claim, created));
    }
    return new Decision(events, new Outcome.AllocatedAll(answers));
  }

  /**
   * Every claim's history shows the refusal. That of the one at fault has the numbers, and comes
   * last.
   */
  private Decision refuse(ClaimDraft blamed, Refusal why, Map<Long, Claim> holders) {
    Refusal inPassing =
        Refusal.of(why.reason(), "")
            .blaming(
                blamed.name(),
                "Claim " + blamed.name() + " of the same command was refused, so this one is too.");
    Refusal refusal =
        why.blaming(
            blamed.name(), "No claim is allocated, because of claim " + blamed.name() + ". ");
    List<Event> events = new ArrayList<>();
    for (ClaimDraft draft : fresh) {
      if (!draft.name().equals(blamed.name())) {
        events.add(new ClaimRefused(draft, command.node(), inPassing));
      }
    }
    events.add(new ClaimRefused(blamed, command.node(), refusal));
    return new Decision(events, new Outcome.Refused(refusal, holders));
  }
}
