package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.workload.SizeRules;
import dev.shareledger.domain.workload.Sizes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a pod may be resized, and what its owner or an operator does about a resize. */
final class PodResizeDecider {
  private static final Duration PATIENCE = Duration.ofDays(7);

  private final Script script;
  private final ClusterState state;
  private final Pod pod;

  PodResizeDecider(Script script, Pod pod) {
    this.script = script;
    this.state = script.state();
    this.pod = pod;
  }

  /** The pod's sizes after a change. They are meaningful only if no error was added. */
  Sizes targetOf(Sizes change, List<FieldError> errors) {
    for (String name : change.containers().keySet()) {
      if (!pod.desired().containers().containsKey(name)) {
        errors.add(
            new FieldError(
                "containers",
                "\""
                    + name
                    + "\" is not a container of the pod, which has "
                    + String.join(", ", pod.desired().containers().keySet())));
      }
    }
    Berth berth = pod.berth();
    String fixed =
        berth != null && !berth.throughDevices().isEmpty()
            ? "a pod that has CPU or memory through its devices"
            : pod.spec().fixed();
    if (fixed != null) {
      errors.add(new FieldError("spec", fixed + " cannot be resized"));
    }
    PodAdmission admission = new PodAdmission(state, new Inventory());
    Sizes target = admission.sized(pod.namespace(), pod.spec(), pod.desired().replacedBy(change));
    errors.addAll(admission.errors());
    errors.addAll(SizeRules.ofChange(pod.spec(), pod.desired(), target));
    return target;
  }

  /** Why it cannot be resized at all for now; null if it can. */
  private @Nullable Refusal stopped() {
    String what =
        pod.phase().finished() ? "has finished" : pod.deletion() != null ? "is terminating" : null;
    return what == null
        ? null
        : Refusal.of(Reason.WRONG_STATE, title() + " " + what + ", so it cannot be resized.");
  }

  /**
   * Why it cannot have a valid target; null if it can, and the target is then counted against its
   * quotas.
   */
  @Nullable Refusal barred(Sizes target) {
    Refusal stopped = stopped();
    if (stopped != null) {
      return stopped;
    }
    if (pod.sizing().blocked()) {
      return Refusal.of(
          Reason.RESIZE_BLOCKED,
          title()
              + " cannot be resized until its failed resize is rolled back or cleared. "
              + requireNonNull(pod.sizing().failure()).message());
    }
    return overLimits(target);
  }

  /** A waiting pod's new sizes may make it one of a new kind. */
  private @Nullable Refusal overLimits(Sizes target) {
    Refusal full =
        pod.berth() == null
            ? PodDecider.queueFull(state, pod.edit(next -> next.desired = target), -1)
            : null;
    return full != null ? full : overQuota(target);
  }

  private @Nullable Refusal overQuota(Sizes target) {
    Bill growth =
        QuotaCheck.billOf(
            pod.edit(
                    next ->
                        next.allocated =
                            pod.berth() != null && script.pods().isHeard(pod)
                                ? pod.grantedWith(target)
                                : target)
                .edit(
                    next -> {
                      next.dropWishes();
                      next.actual = next.allocated;
                    }));
    growth.subtract(QuotaCheck.billOf(pod));
    return script.pods().quotas().admit(pod.namespace(), growth);
  }

  /** Why the policy holds a target for approval, leaving its window aside; null if it does not. */
  @Nullable String whyHeld(Sizes target) {
    return pod.berth() == null
        ? null
        : ClusterSettings.approvals(state.settings())
            .why(
                pod.totalAt(pod.allocated()),
                pod.totalAt(target),
                Retargeting.restartsOf(pod, target));
  }

  Decision resize(Sizes change, String actor) {
    List<FieldError> errors = new ArrayList<>();
    Sizes target = targetOf(change, errors);
    if (!errors.isEmpty()) {
      return InventoryDecider.invalid(errors);
    }
    Sizing.Proposal proposed = pod.sizing().proposal();
    if (stopped() == null
        && !pod.sizing().blocked()
        && target.equals(proposed == null ? pod.desired() : proposed.sizes())) {
      return answer(pod, target);
    }
    Refusal barred = barred(target);
    if (barred != null) {
      return refuse(PodRefused.Action.RESIZE, target, barred);
    }
    String why = whyHeld(target);
    Instant opening = ClusterSettings.approvals(state.settings()).opening(script.now());
    if (why == null || Times.hasCome(opening, script.now())) {
      return answer(Retargeting.to(script, pod, target, false), target);
    }
    Sizing.Proposal proposal =
        new Sizing.Proposal(
            target,
            actor,
            why,
            script.next().position(),
            script.now(),
            opening,
            script.now().plus(PATIENCE));
    return answer(
        script
            .pods()
            .record(PodChanged.Step.RESIZE_PROPOSED, pod.edit(next -> next.proposal = proposal)),
        target);
  }

  Decision settle(PodCommand.SettleResize.Verb verb, String actor) {
    Sizing.Proposal proposal = pod.sizing().proposal();
    if (verb == PodCommand.SettleResize.Verb.ROLL_BACK) {
      return rollBack();
    } else if (verb == PodCommand.SettleResize.Verb.CLEAR) {
      return answer(
          pod.sizing().failure() == null
              ? pod
              : script
                  .pods()
                  .record(PodChanged.Step.RESIZE_CLEARED, pod.edit(next -> next.failure = null)),
          pod.desired());
    } else if (proposal == null) {
      return refuse(
          PodRefused.Action.APPROVE,
          null,
          Refusal.of(Reason.WRONG_STATE, title() + " has no resize that awaits approval."));
    } else if (verb == PodCommand.SettleResize.Verb.REJECT) {
      return answer(
          dropProposal(Sizing.Fault.NOT_APPROVED, "An operator rejected it."), pod.desired());
    } else if (proposal.requester().equals(actor)) {
      return refuse(
          PodRefused.Action.APPROVE,
          proposal.sizes(),
          Refusal.of(Reason.OWN_REQUEST, "Whoever asked for a resize cannot approve it."));
    }
    return answer(carryOut(proposal), proposal.sizes());
  }

  /** The rules and quotas may have changed while it waited. */
  Pod carryOut(Sizing.Proposal proposal) {
    List<FieldError> errors = new ArrayList<>();
    Sizes target = targetOf(proposal.sizes(), errors);
    Refusal barred =
        errors.isEmpty()
            ? barred(target)
            : Refusal.of(Reason.NOT_ALLOWED, errors.get(0).field() + ": " + errors.get(0).detail());
    return barred == null
        ? Retargeting.to(script, pod, target, false)
        : dropProposal(Sizing.Fault.NO_LONGER_VALID, barred.message());
  }

  Pod dropProposal(Sizing.Fault fault, String message) {
    return script
        .pods()
        .record(
            PodChanged.Step.RESIZE_FAILED,
            pod.edit(
                next -> {
                  next.proposal = null;
                  next.failure =
                      pod.sizing().blocked()
                          ? next.failure
                          : Sizing.Failure.of(fault, pod.generation(), message, script.now());
                }));
  }

  /** It needs no approval, and no limit range binds it: the pod has had these values. */
  private Decision rollBack() {
    Sizes saved = pod.sizing().saved();
    if (pod.sizing().proposal() != null && !pod.sizing().blocked()) {
      return answer(
          script
              .pods()
              .record(PodChanged.Step.RESIZE_CLEARED, pod.edit(next -> next.proposal = null)),
          pod.desired());
    } else if (saved == null) {
      return refuse(
          PodRefused.Action.RESIZE,
          null,
          Refusal.of(
              Reason.WRONG_STATE,
              title() + " has not been resized, so there is nothing to roll back."));
    }
    Refusal barred = barredFromRestoring(saved);
    return barred == null
        ? answer(restore(saved), saved)
        : refuse(PodRefused.Action.RESIZE, saved, barred);
  }

  @Nullable Refusal barredFromRestoring(Sizes sizes) {
    Refusal stopped = stopped();
    return stopped != null ? stopped : overLimits(sizes);
  }

  Pod restore(Sizes sizes) {
    return sizes.equals(pod.desired()) && !pod.sizing().blocked()
        ? pod
        : Retargeting.to(script, pod, sizes, true);
  }

  private Decision answer(Pod after, Sizes target) {
    Sizing.Progress progress = after.sizing().progress();
    boolean fits =
        after.sizing().proposal() == null
            ? after.sizing().pending() == null
            : Retargeting.obstacle(script, Retargeting.wishing(pod, target, false)) == null;
    List<String> restarts =
        progress != null && target.equals(after.allocated())
            ? progress.restarts()
            : Retargeting.restartsOf(pod, target);
    return script.decision(
        new Outcome.PodResized(
            script.pods().viewOf(after, null), fits, restarts, !script.events().isEmpty()));
  }

  private Decision refuse(PodRefused.Action action, @Nullable Sizes sizes, Refusal refusal) {
    return Decision.of(
        new PodRefused(pod.namespace(), pod.name(), action, sizes, refusal),
        new Outcome.Refused(refusal));
  }

  private String title() {
    return PodDecider.title(pod.namespace(), pod.name());
  }
}
