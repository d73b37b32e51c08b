package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.node.Watches;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Hearing;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Report;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides what a driver says of a share, and an operator's word in its place. */
final class ReportDecider {
  private static final int MAX_ORPHANS_ON_NODE = 1_024;
  private static final int MAX_ORPHANS = 100_000;

  private ReportDecider() {}

  static Decision report(Script script, ShareCommand.ReportShare command) {
    String id = command.shareId();
    Claim claim = script.state().claims().findShare(id);
    // A node may have reported it before it was adopted for another.
    if (claim == null || script.state().watches().orphansOn(command.node()).contains(id)) {
      return ofOrphan(script, command);
    }
    Share share = claim.share(id);
    Outcome barred = barred(command, claim, claim.lifeOf(share));
    if (barred != null) {
      return Decision.unchanged(barred);
    }
    long attempts = script.state().inventory().policyOf(share.deviceClass()).attemptsOrUsual();
    Hearing.Result result =
        new Hearing(share.driver(), share.size(), claim.lifeOf(share), command.report())
            .result(script.now(), attempts);
    if (result != null) {
      follow(script, claim, share, result, command.report());
    }
    return script.decision(
        new Outcome.ShareStands(
            id, script.latest(claim).lifeOf(share), !script.events().isEmpty()));
  }

  private static @Nullable Outcome barred(
      ShareCommand.ReportShare command, Claim claim, Life life) {
    String node = claim.node();
    Set<String> permitted = command.permitted();
    if (permitted != null && (node == null || !permitted.contains(node))) {
      return new Outcome.Forbidden(
          "Share "
              + command.shareId()
              + " is on another node, and a node may report only for itself.");
    }
    Long generation = command.report().generation();
    if (command.node() != null && node != null && !node.equals(command.node())) {
      return Outcome.invalid("node", "\"" + command.node() + "\" is not the share's node, " + node);
    }
    return generation != null && generation > life.generation()
        ? Outcome.invalid(
            "generation", generation + " has not been assigned; the newest is " + life.generation())
        : null;
  }

  private static void follow(
      Script script, Claim before, Share share, Hearing.Result result, Report report) {
    Predicate<Share> same = each -> each.id().equals(share.id());
    if (result.sequel() == Hearing.Sequel.FREE) {
      Endings.end(
          script,
          before,
          EndCause.REMOVED,
          "The driver removed share " + share.id() + " while its node was lost.",
          same);
      return;
    }
    DeviceStatus status = before.statusOf(share).updatedBy(report.status());
    BindingConditions binding = before.lifeOf(share).bound() ? null : share.bindingConditions();
    String failure =
        binding == null
            ? null
            : binding.failed().stream().filter(status::holds).findFirst().orElse(null);
    boolean binds =
        binding != null && failure == null && binding.ready().stream().allMatch(status::holds);
    Life life = result.life().edit(next -> next.bound |= binds);
    boolean sameStatus = status.equals(before.statusOf(share));
    if (sameStatus && life.equals(before.lifeOf(share))) {
      return;
    }
    ShareChanged.Change change =
        ShareChanged.Change.of(share.sized(result.size()), life, sameStatus ? null : status);
    Claim claim = script.record(before, ShareChanged.of(result.step(), before, List.of(change)));
    if (result.sequel() != Hearing.Sequel.NONE) {
      String detail =
          "The driver could not enforce share "
              + share.id()
              + (life.message() == null ? "." : ": " + life.message());
      Endings.end(
          script,
          claim,
          EndCause.FAILED,
          detail,
          same.and(each -> result.sequel() == Hearing.Sequel.FAIL_AND_FREE));
    } else if (failure != null) {
      Endings.end(
          script,
          claim,
          EndCause.BINDING_FAILED,
          "The condition " + failure + " of share " + share.id() + " is true.");
    } else if (claim.course().migration() != null && claim.ready()) {
      MigrationDecider.finish(script, claim);
    }
  }

  private static Decision ofOrphan(Script script, ShareCommand.ReportShare command) {
    Watches watches = script.state().watches();
    Report report = command.report();
    Set<String> known = watches.orphansOn(command.node());
    boolean present = known.contains(command.shareId());
    if (!present && report.state() == Report.State.ENFORCED) {
      if (known.size() >= MAX_ORPHANS_ON_NODE || watches.orphanCount() >= MAX_ORPHANS) {
        return Decision.unchanged(
            Outcome.invalid(
                "id",
                "\""
                    + command.shareId()
                    + "\" is no share of the ledger's, and would pass the limit of "
                    + MAX_ORPHANS_ON_NODE
                    + " such on a node or "
                    + MAX_ORPHANS
                    + " in a cluster; remove it"));
      }
      script.record(new OrphanReported(command.node(), command.shareId(), true, report.limits()));
    } else if (present && report.state() == Report.State.REMOVED) {
      script.record(new OrphanReported(command.node(), command.shareId(), false, null));
    }
    return script.decision(
        new Outcome.ShareStands(command.shareId(), null, !script.events().isEmpty()));
  }

  static Decision force(Script script, ShareCommand.ForceRelease command) {
    String id = command.shareId();
    Claim claim = script.state().claims().findShare(id);
    if (claim == null) {
      return Decision.unchanged(new Outcome.ShareStands(id, null, false));
    }
    Claim after =
        Endings.end(
            script,
            claim,
            EndCause.FORCED,
            "An operator released share " + id + ": " + command.reason(),
            share -> share.id().equals(id));
    return script.decision(new Outcome.ShareStands(id, after.lifeOf(after.share(id)), true));
  }
}
