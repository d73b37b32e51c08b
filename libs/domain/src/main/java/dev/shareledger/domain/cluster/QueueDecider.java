package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the queue once, in its order. A claim that does not fit holds nobody up, until it
 * has been passed so often that room is kept for it.
 */
final class QueueDecider {
  private record Turn(Line line, PendingClaim claim, boolean deferred) {}

  private final ClusterState state;
  private final Command.ServeQueue command;
  private final Allocator allocator;
  private final Earmarker earmarker;
  private final QuotaCheck quotas;
  private final List<Event> events = new ArrayList<>();
  private final Set<Long> expired = new HashSet<>();
  private final PriorityQueue<Turn> turns =
      new PriorityQueue<>(Comparator.comparing(turn -> turn.claim().requireTicket(), Ticket.ORDER));

  private QueueDecider(
      ClusterState state, Command.ServeQueue command, Allocator allocator, Instant now) {
    this.state = state;
    this.command = command;
    this.allocator = allocator;
    this.quotas = new QuotaCheck(state);
    this.earmarker = new Earmarker(state, command, allocator, now);
    for (PendingClaim claim : state.pending().queue().expiredAt(now)) {
      expired.add(claim.requireTicket().position());
      events.add(ClaimWithdrawn.of(claim, ClaimWithdrawn.Cause.EXPIRED));
    }
  }

  static Decision serve(ClusterState state, Command.ServeQueue command, Context context) {
    // Ahead of every claim, so all earmarks are lifted. Each is laid again after its claim's turn.
    try (Allocator allocator =
        Granting.allocator(state, context.selectors(), context.newId(), Integer.MAX_VALUE, -1)) {
      return new QueueDecider(state, command, allocator, state.next(context.now()).time()).run();
    }
  }

  private Decision run() {
    for (Line line : state.pending().queue().lines()) {
      PendingClaim first = requireNonNull(line.first());
      turns.add(
          new Turn(
              line, first, Objects.equals(command.deferred(), first.requireTicket().position())));
    }
    while (!turns.isEmpty()) {
      Turn turn = turns.remove();
      if (expired.contains(turn.claim().requireTicket().position()) || grants(turn)) {
        PendingClaim next = turn.line().after(turn.claim());
        if (next != null) {
          turns.add(new Turn(turn.line(), next, turn.deferred()));
        }
      }
    }
    return new Decision(events, new Outcome.Recorded());
  }

  private boolean grants(Turn turn) {
    PendingClaim claim = turn.claim();
    Ticket ticket = claim.requireTicket();
    String namespace = claim.claim().namespace();
    if (Granting.barred(state, namespace, claim.claim().spec()) != null
        || !Gate.adminErrors(state, claim.claim(), null).isEmpty()) {
      earmarker.withdraw(claim, events);
      return false;
    }
    allocator.topUp();
    allocator.actFor(Granting.tenant(state, namespace));
    Set<String> nodes = nodesFor(turn);
    Placement placement =
        nodes != null && nodes.isEmpty()
            ? null
            : allocator.tryOn(List.of(claim.claim().spec()), nodes);
    if (placement instanceof Placement.Granted granted) {
      Placement.Grant grant = granted.grants().get(0);
      if (quotas.admit(namespace, QuotaCheck.billOf(grant.shares())) != null) {
        earmarker.withdraw(claim, events);
        return false;
      }
      allocator.assume(grant.shares());
      events.add(
          Granting.event(claim.claim(), grant, ticket.priority(), ticket, ticket.node() != null));
      return true;
    }
    boolean undecided = placement instanceof Placement.Denied denied && denied.isUndecided();
    undecided |= !earmarker.review(turn.line(), claim, turn.deferred(), events);
    // One that a whole budget cannot decide is left until room appears again.
    if (undecided && !Objects.equals(command.deferred(), ticket.position())) {
      state.chores().defer(turn.line());
    }
    return false;
  }

  /**
   * A claim that waits fitted nowhere, so only nodes where something has changed since need a look.
   */
  private @Nullable Set<String> nodesFor(Turn turn) {
    Set<String> opened = turn.deferred() ? null : command.nodes();
    String pinned = turn.claim().requireTicket().node();
    if (pinned == null) {
      return opened;
    }
    return opened == null || opened.contains(pinned) ? Set.of(pinned) : Set.of();
  }

  static Decision drop(ClusterState state, Command.DropClaim command) {
    PendingClaim claim = state.pending().find(command.namespace(), command.name());
    return claim == null
        ? Decision.unchanged(new Outcome.Released(command.namespace(), command.name(), null))
        : Decision.of(
            ClaimWithdrawn.of(claim, ClaimWithdrawn.Cause.TOO_LARGE), new Outcome.Withdrawn(claim));
  }
}
