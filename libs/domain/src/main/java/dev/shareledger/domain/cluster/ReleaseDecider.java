package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.share.EndCause;
import org.jspecify.annotations.Nullable;

/** Decides the deletion of a claim, in whatever state it is. */
final class ReleaseDecider {
  private ReleaseDecider() {}

  static Decision release(ClusterState state, Command.ReleaseClaim command, Context context) {
    String title = Gate.title(command.namespace(), command.name());
    PendingClaim pending = state.pending().find(command.namespace(), command.name());
    if (pending != null) {
      Outcome stale = command.precondition().check(title, pending.uid(), pending.version());
      return stale == null
          ? Decision.of(
              ClaimWithdrawn.of(pending, ClaimWithdrawn.Cause.DELETED),
              new Outcome.Withdrawn(pending))
          : Decision.unchanged(stale);
    }
    Claim claim = state.claims().find(command.namespace(), command.name());
    if (claim == null) {
      return releaseEnded(new Script(state, context), command);
    }
    Outcome stale = command.precondition().check(title, claim.uid(), claim.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    if (state.claims().targetOf(claim) == null
        && claim.shares().stream().noneMatch(share -> Endings.mayBeHeld(state, claim, share))) {
      return Decision.of(ShareReleased.of(claim), released(command, claim));
    }
    Script script = new Script(state, context);
    return script.decision(released(command, Endings.end(script, claim, EndCause.DELETED, null)));
  }

  /** A repeat must not fail on the version that its first try has left. */
  private static Decision releaseEnded(Script script, Command.ReleaseClaim command) {
    Claim claim = script.state().claims().findEnded(command.namespace(), command.name());
    String uid = command.precondition().uid();
    if (claim == null || (uid != null && !uid.equals(claim.uid()))) {
      return Decision.unchanged(released(command, null));
    }
    boolean kept = requireNonNull(claim.course().ending()).keptUntil() != null;
    return script.decision(
        released(command, kept ? Endings.forget(script, claim, EndCause.DELETED) : claim));
  }

  private static Outcome released(Command.ReleaseClaim command, @Nullable Claim claim) {
    return new Outcome.Released(command.namespace(), command.name(), claim);
  }
}
