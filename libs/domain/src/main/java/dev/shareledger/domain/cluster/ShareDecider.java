package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.ShareCommand;
import java.util.function.Function;

/** Hands each command about something granted to its decider. */
final class ShareDecider {
  private ShareDecider() {}

  static Decision decide(ClusterState state, ShareCommand command, Context context) {
    Script script = new Script(state, context);
    if (command instanceof ShareCommand.ReportShare report) {
      return ReportDecider.report(script, report);
    } else if (command instanceof ShareCommand.ForceRelease force) {
      return ReportDecider.force(script, force);
    } else if (command instanceof ShareCommand.MeetDeadlines) {
      return DeadlineDecider.meet(script);
    } else if (command instanceof ShareCommand.ReviewTaints review) {
      return EvictionDecider.review(script, review, context.selectors());
    } else if (command instanceof ShareCommand.RenewClaim renew) {
      return on(
          state,
          renew.namespace(),
          renew.name(),
          renew.precondition(),
          claim -> DeadlineDecider.renew(script, claim, renew.ttlSeconds()));
    } else if (command instanceof ShareCommand.ResizeClaim resize) {
      return on(
          state,
          resize.namespace(),
          resize.name(),
          resize.precondition(),
          claim -> new ResizeDecider(script, claim, resize.requests()).decide(context.selectors()));
    } else if (command instanceof ShareCommand.MigrateClaim migrate) {
      return on(
          state,
          migrate.namespace(),
          migrate.name(),
          migrate.precondition(),
          claim -> MigrationDecider.start(script, claim, migrate, context));
    }
    ShareCommand.AbortMigration abort = (ShareCommand.AbortMigration) command;
    return on(
        state,
        abort.namespace(),
        abort.name(),
        abort.precondition(),
        claim -> MigrationDecider.abort(script, claim));
  }

  private static Decision on(
      ClusterState state,
      String namespace,
      String name,
      Precondition precondition,
      Function<Claim, Decision> decider) {
    String title = Gate.title(namespace, name);
    Claim claim = state.claims().find(namespace, name);
    if (claim == null) {
      return Decision.unchanged(new Outcome.NotFound(title + " is not allocated."));
    }
    Outcome stale = precondition.check(title, claim.uid(), claim.version());
    return stale == null ? decider.apply(claim) : Decision.unchanged(stale);
  }
}
