package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.ClaimQueue;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides the allocation or queueing of one claim. */
final class ClaimDecider {
  private static final int MAX_WAITING = 100_000;
  private static final int MAX_WAITING_IN_NAMESPACE = 10_000;
  // Each kind of claim is tried whenever room appears.
  private static final int MAX_LINES = 4_096;
  private static final int MAX_LINES_IN_NAMESPACE = 1_024;
  private static final Set<Reason> MAY_PASS =
      Set.of(Reason.NO_FIT, Reason.DEVICE_CLASS_NOT_FOUND, Reason.FROZEN);

  private ClaimDecider() {}

  static Decision allocateFromTemplate(
      ClusterState state, Command.AllocateFromTemplate command, Context context) {
    String key = Claims.key(command.namespace(), command.template());
    ClaimTemplate template = state.inventory().find(Kind.CLAIM_TEMPLATE, key, ClaimTemplate.class);
    if (template == null) {
      return Decision.unchanged(
          new Outcome.NotFound(Kind.CLAIM_TEMPLATE + " " + key + " has not been applied."));
    }
    ClaimDraft draft =
        new ClaimDraft(
            command.namespace(),
            command.name(),
            null,
            template.claimLabels(),
            template.spec(),
            template.name(),
            command.ttlSeconds(),
            0);
    return allocate(
        state, new Command.AllocateClaim(draft, command.precondition(), command.terms()), context);
  }

  static Decision allocate(ClusterState state, Command.AllocateClaim command, Context context) {
    ClaimDraft draft = command.claim();
    String title = Gate.title(draft.namespace(), draft.name());
    Claim existing = state.claims().find(draft.namespace(), draft.name());
    if (existing != null) {
      return allocateAgain(existing, command, title);
    }
    PendingClaim pending = state.pending().find(draft.namespace(), draft.name());
    Outcome stale =
        pending == null
            ? command.precondition().checkAbsent(title)
            : command.precondition().check(title, pending.uid(), pending.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    List<FieldError> errors = Gate.adminErrors(state, draft, null);
    if (!errors.isEmpty()) {
      return Decision.unchanged(new Outcome.Invalid(errors));
    }
    Terms terms = command.terms();
    Refusal barred =
        pending == null
            ? Gate.admit(state, draft, new QuotaCheck(state))
            : Gate.clash(draft, terms, pending);
    if (barred != null) {
      return refuse(command, new Outcome.Refused(barred));
    }
    Ticket ticket = pending == null ? null : pending.ticket();
    if (ticket != null && terms.queue()) {
      return Decision.unchanged(waiting(state, requireNonNull(pending), context.selectors()));
    }
    Placement placement =
        Granting.place(
            state,
            draft.namespace(),
            draft.spec(),
            terms,
            ticket == null ? Granting.UNQUEUED : ticket.position(),
            context);
    if (placement instanceof Placement.Granted granted) {
      ShareAllocated event =
          Granting.event(
              Granting.identified(draft, pending, context),
              granted.grants().get(0),
              terms.priority(),
              ticket,
              terms.node() != null);
      return Decision.of(
          event, new Outcome.Allocated(event.toClaim(state.next(context.now())), true));
    }
    Outcome.Refused refused = refused((Placement.Denied) placement);
    return terms.queue() && mayPass(refused.refusal())
        ? queue(state, command, pending, refused, context)
        : refuse(command, refused);
  }

  private static Outcome.Refused refused(Placement.Denied denied) {
    return new Outcome.Refused(denied.refusal(), denied.holders());
  }

  /** Whether waiting could help. A claim for more devices than any can have would wait for ever. */
  private static boolean mayPass(Refusal refusal) {
    QuotaExcess quota = refusal.quota();
    if (quota != null) {
      return QuotaCheck.isOfCapacity(quota) && !quota.needed().exceeds(quota.hard());
    }
    return MAY_PASS.contains(refusal.reason())
        && (refusal.rule() != Rule.LIMIT || refusal.node() != null);
  }

  private static Decision queue(
      ClusterState state,
      Command.AllocateClaim command,
      @Nullable PendingClaim pending,
      Outcome.Refused why,
      Context context) {
    Terms terms = command.terms();
    ClaimQueue queue = state.pending().queue();
    String full =
        fullness(
            queue,
            new Line.Shape(
                command.claim().namespace(),
                command.claim().spec(),
                terms.node(),
                terms.priority()));
    if (full != null) {
      String message = "It does not fit now, and cannot wait: " + full + " are waiting already.";
      return refuse(command, new Outcome.Refused(Refusal.of(Reason.LIMIT_EXCEEDED, message)));
    }
    Stamp stamp = state.next(context.now());
    ClaimQueued event =
        new ClaimQueued(
            Granting.identified(command.claim(), pending, context),
            terms.node(),
            terms.priority(),
            terms.maxWait() == null ? null : stamp.time().plus(terms.maxWait()),
            why.refusal());
    PendingClaim waiting =
        event.toPending(stamp, pending == null ? stamp.time() : pending.createdAt());
    return Decision.of(
        event,
        new Outcome.Waiting(waiting, true, queue.aheadOf(terms.priority(), stamp.position()), why));
  }

  /** What there is too much of for one more claim to wait; null if it can. */
  static @Nullable String fullness(ClaimQueue queue, Line.Shape shape) {
    if (queue.sizeIn(shape.namespace()) >= MAX_WAITING_IN_NAMESPACE) {
      return MAX_WAITING_IN_NAMESPACE + " claims of its namespace";
    }
    if (queue.size() >= MAX_WAITING) {
      return MAX_WAITING + " claims";
    }
    if (queue.hasLine(shape)) {
      return null;
    }
    if (queue.linesIn(shape.namespace()) >= MAX_LINES_IN_NAMESPACE) {
      return MAX_LINES_IN_NAMESPACE + " different kinds of claim of its namespace";
    }
    return queue.lines().size() >= MAX_LINES ? MAX_LINES + " different kinds of claim" : null;
  }

  /** A pending claim, with the reason that it does not fit now if it is in the queue. */
  static Outcome waiting(ClusterState state, PendingClaim pending, SelectorEngine selectors) {
    Ticket ticket = pending.ticket();
    if (ticket == null) {
      return new Outcome.Waiting(pending, false, 0, null);
    }
    Terms terms = new Terms(ticket.node(), ticket.priority(), true, null);
    List<FieldError> errors = Gate.adminErrors(state, pending.claim(), null);
    Placement placement =
        errors.isEmpty()
            ? Granting.place(
                state,
                pending.claim().namespace(),
                pending.claim().spec(),
                terms,
                ticket.position(),
                new Context(Instant.EPOCH, () -> "", selectors))
            : new Placement.Denied(
                0,
                Refusal.of(
                    Reason.NO_FIT,
                    "Admin access is no longer allowed: " + errors.get(0).detail() + "."),
                Map.of());
    return new Outcome.Waiting(
        pending,
        false,
        state.pending().queue().aheadOf(ticket.priority(), ticket.position()),
        placement instanceof Placement.Denied denied ? refused(denied) : null);
  }

  private static Decision allocateAgain(
      Claim existing, Command.AllocateClaim command, String title) {
    Outcome stale = command.precondition().check(title, existing.uid(), existing.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    Refusal clash = Gate.clash(command.claim(), command.terms().node(), existing);
    return clash == null
        ? Decision.unchanged(new Outcome.Allocated(existing, false))
        : refuse(command, new Outcome.Refused(clash));
  }

  private static Decision refuse(Command.AllocateClaim command, Outcome.Refused refused) {
    return Decision.of(
        new ClaimRefused(command.claim(), command.terms().node(), refused.refusal()), refused);
  }
}
