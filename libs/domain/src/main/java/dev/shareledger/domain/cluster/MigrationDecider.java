package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.FieldError;
import java.util.List;

/**
 * Moves a claim by allocating all of it a second time, so that its constraints hold on the new
 * devices too. The old shares are let go only once the new ones are enforced.
 */
final class MigrationDecider {
  private MigrationDecider() {}

  static Decision start(
      Script script, Claim claim, ShareCommand.MigrateClaim command, Context context) {
    ClusterState state = script.state();
    Resizing asked = new Resizing(state, claim, command.requests(), true);
    List<FieldError> errors = asked.errors();
    ClaimDraft draft =
        new ClaimDraft(
            claim.namespace(),
            claim.name(),
            claim.uid(),
            claim.labels(),
            claim.spec(),
            null,
            null,
            claim.course().requeues());
    errors.addAll(Gate.adminErrors(state, draft, null));
    if (!errors.isEmpty()) {
      return InventoryDecider.invalid(errors);
    }
    ClaimSpec spec = asked.spec();
    Claim begun = state.claims().targetOf(claim);
    if (begun != null
        && begun.specAsSized().equals(spec)
        && (command.node() == null || command.node().equals(begun.node()))) {
      return Decision.unchanged(new Outcome.ClaimStands(claim, begun, true));
    }
    Refusal barred = asked.underWay();
    barred = barred == null ? asked.inUse() : barred;
    barred = barred == null ? Gate.full(state, claim.namespace()) : barred;
    if (barred != null) {
      return asked.refuse(barred);
    }
    String node = command.node() == null && claim.course().pinned() ? claim.node() : command.node();
    int priority = claim.course().priority();
    Placement placement =
        Granting.place(
            state,
            claim.namespace(),
            spec,
            new Terms(node, priority, false, null),
            Granting.UNQUEUED,
            context);
    if (placement instanceof Placement.Denied denied) {
      return asked.refuse(denied);
    }
    return reserve(script, asked, draft, ((Placement.Granted) placement).grants().get(0));
  }

  private static Decision reserve(
      Script script, Resizing asked, ClaimDraft draft, Placement.Grant grant) {
    Claim claim = asked.claim();
    ShareAllocated event =
        new ShareAllocated(
            draft,
            grant.node(),
            grant.shares(),
            Charge.of(grant.shares()),
            Charging.Basis.DECIDED,
            grant.reach(),
            grant.config(),
            claim.course().priority(),
            null,
            claim.course().pinned(),
            new Course.Migration(claim.grant(), asked.deadline(script.now())));
    Claim target = event.toClaim(script.next());
    script.record(event);
    boolean waits =
        target.shares().stream()
            .anyMatch(
                share ->
                    share.bindingConditions() != null
                        || Endings.mayBeHeld(script.state(), target, share));
    return script.decision(
        waits
            ? new Outcome.ClaimStands(claim, target, true)
            : new Outcome.ClaimStands(finish(script, target), null, false));
  }

  /** Returns the target as the claim's own allocation. */
  static Claim finish(Script script, Claim target) {
    Claim old =
        script.latest(
            requireNonNull(
                script
                    .state()
                    .claims()
                    .findGrant(requireNonNull(target.course().migration()).replaces())));
    Claim successor =
        script.note(
            target.changed(target.course().succeeding(old.course()), script.next().position()));
    Endings.end(
        script,
        old,
        EndCause.MIGRATED,
        "The allocation of event " + target.grant() + " has taken its place.");
    return successor;
  }

  static Decision abort(Script script, Claim claim) {
    Claim target = script.state().claims().targetOf(claim);
    if (target != null) {
      Endings.end(script, target, EndCause.MIGRATION_ABORTED, null);
    }
    return script.decision(new Outcome.ClaimStands(claim, null, false));
  }
}
