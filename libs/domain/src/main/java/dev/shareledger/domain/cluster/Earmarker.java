package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Scout;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what room is kept for each claim that a pass through the queue could not grant. */
final class Earmarker {
  static final int MAX_EARMARKS = 32;
  // Doubled with each move, so that in the end it outlasts any holder that does leave.
  static final Duration FIRST_STAY = Duration.ofMinutes(10);
  private static final int MAX_DOUBLINGS = 12;

  private final Command.ServeQueue command;
  private final Allocator allocator;
  private final Instant now;
  private final int enoughOvertakes;
  private int earmarks;

  Earmarker(ClusterState state, Command.ServeQueue command, Allocator allocator, Instant now) {
    this.command = command;
    this.allocator = allocator;
    this.now = now;
    this.enoughOvertakes = ClusterSettings.queueOvertakes(requireNonNull(state.info()).settings());
    this.earmarks = state.pending().queue().earmarked().size();
  }

  /** For a claim that may not be granted anything now. */
  void withdraw(PendingClaim claim, List<Event> events) {
    if (claim.earmark() != null) {
      events.add(eventOf(claim, null));
    }
  }

  /**
   * Lays the claim's earmark for those behind it, and records it if it is new. Returns false if a
   * search ran out of steps.
   */
  boolean review(Line line, PendingClaim claim, boolean deferred, List<Event> events) {
    Earmark old = claim.earmark();
    if (old == null && !isDueOne(line, claim, deferred)) {
      return true;
    }
    Scout scout = allocator.scout(claim.claim().spec());
    Earmark kept =
        old == null
            ? of(scout.best(claim.requireTicket().node()), 0)
            : renewed(old, claim, scout, deferred);
    if (!Objects.equals(kept, old)) {
      events.add(eventOf(claim, kept));
      earmarks += old == null ? 1 : 0;
    }
    if (kept != null) {
      allocator.lay(kept);
    }
    return !scout.isUndecided();
  }

  private boolean isDueOne(Line line, PendingClaim claim, boolean deferred) {
    return (deferred || command.review() != Command.ServeQueue.Review.NONE)
        && earmarks < MAX_EARMARKS
        && line.overtaken() >= enoughOvertakes
        && requireNonNull(line.first()).requireTicket().position()
            == claim.requireTicket().position();
  }

  private @Nullable Earmark renewed(
      Earmark old, PendingClaim claim, Scout scout, boolean deferred) {
    String pinned = claim.requireTicket().node();
    if (!old.until().isAfter(now)) {
      Scout.Find next = scout.after(old.node(), pinned);
      return of(
          next == null && scout.isUndecided() ? new Scout.Find(old.node(), old.parts(), 0) : next,
          old.moves() + 1);
    }
    Set<String> changed = command.nodes();
    if (!deferred
        && (command.review() != Command.ServeQueue.Review.ALL
            || (changed != null && !changed.contains(old.node())))) {
      return old;
    }
    Scout.Find same = scout.again(old);
    if (same == null) {
      return scout.isUndecided() ? old : of(scout.best(pinned), old.moves());
    }
    boolean unchanged =
        same.parts().size() == old.parts().size()
            && Set.copyOf(same.parts()).equals(Set.copyOf(old.parts()));
    return unchanged ? old : new Earmark(old.node(), same.parts(), old.until(), old.moves());
  }

  private @Nullable Earmark of(Scout.@Nullable Find find, int moves) {
    return find == null
        ? null
        : new Earmark(
            find.node(),
            find.parts(),
            now.plus(FIRST_STAY.multipliedBy(1L << Math.min(moves, MAX_DOUBLINGS))),
            moves);
  }

  private static Event eventOf(PendingClaim claim, @Nullable Earmark earmark) {
    return new ClaimEarmarked(
        claim.claim().namespace(), claim.claim().name(), claim.uid(), earmark);
  }
}
