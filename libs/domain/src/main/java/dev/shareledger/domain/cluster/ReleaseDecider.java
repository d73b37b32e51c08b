package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.share.EndCause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides the deletion of claims, in whatever state they are. */
final class ReleaseDecider {
  private ReleaseDecider() {}

  static Decision release(ClusterState state, Command.ReleaseClaim command, Context context) {
    Decision objection = objection(state, command);
    if (objection != null) {
      return objection;
    }
    Script script = new Script(state, context);
    return script.decision(end(script, command));
  }

  static Decision releaseAll(ClusterState state, Command.ReleaseClaims command, Context context) {
    for (Command.ReleaseClaim each : command.claims()) {
      Decision objection = objection(state, each);
      if (objection != null) {
        return objection;
      }
    }
    Script script = new Script(state, context);
    List<Outcome> outcomes = new ArrayList<>();
    command.claims().forEach(each -> outcomes.add(end(script, each)));
    return script.decision(new Outcome.ReleasedAll(outcomes));
  }

  /**
   * Null if the claim may go. One that has ended may: a repeat must not fail on the version that
   * its first try has left.
   */
  private static @Nullable Decision objection(ClusterState state, Command.ReleaseClaim command) {
    String title = Gate.title(command.namespace(), command.name());
    PendingClaim pending = state.pending().find(command.namespace(), command.name());
    if (pending != null) {
      Outcome stale = command.precondition().check(title, pending.uid(), pending.version());
      return stale == null ? null : Decision.unchanged(stale);
    }
    Claim claim = state.claims().find(command.namespace(), command.name());
    if (claim == null) {
      return null;
    }
    Outcome stale = command.precondition().check(title, claim.uid(), claim.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    List<Reservation> users = PodReadings.reservationsOf(state, claim);
    if (users.isEmpty()) {
      return null;
    }
    Refusal refusal =
        Refusal.of(
            Reason.IN_USE,
            title
                + " cannot be released while "
                + (users.get(0).group() ? "PodGroup " : "pod ")
                + users.get(0).name()
                + " uses it. Delete that first.");
    return Decision.of(
        new ClaimRefused(
            new ClaimDraft(
                claim.namespace(), claim.name(), claim.uid(), claim.labels(), claim.spec()),
            null,
            refusal),
        new Outcome.Refused(refusal));
  }

  private static Outcome end(Script script, Command.ReleaseClaim command) {
    ClusterState state = script.state();
    PendingClaim pending = state.pending().find(command.namespace(), command.name());
    if (pending != null) {
      script.record(ClaimWithdrawn.of(pending, ClaimWithdrawn.Cause.DELETED));
      return new Outcome.Withdrawn(pending);
    }
    Claim claim = state.claims().find(command.namespace(), command.name());
    if (claim == null) {
      return released(command, forget(script, command));
    }
    if (state.claims().targetOf(claim) == null
        && claim.shares().stream().noneMatch(share -> Endings.mayBeHeld(state, claim, share))) {
      script.record(ShareReleased.of(claim));
      return released(command, claim);
    }
    return released(command, Endings.end(script, claim, EndCause.DELETED, null));
  }

  private static @Nullable Claim forget(Script script, Command.ReleaseClaim command) {
    Claim claim = script.state().claims().findEnded(command.namespace(), command.name());
    String uid = command.precondition().uid();
    if (claim == null || (uid != null && !uid.equals(claim.uid()))) {
      return null;
    }
    boolean kept = requireNonNull(claim.course().ending()).keptUntil() != null;
    return kept ? Endings.forget(script, claim, EndCause.DELETED) : claim;
  }

  private static Outcome released(Command.ReleaseClaim command, @Nullable Claim claim) {
    return new Outcome.Released(command.namespace(), command.name(), claim);
  }
}
