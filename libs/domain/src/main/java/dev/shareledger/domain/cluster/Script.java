package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One decision of several steps, each of which builds on the earlier ones: its events so far, and
 * the allocations as they will stand.
 */
final class Script {
  // With the longest names, limits and messages, that many shares still fit in one event.
  private static final int SHARES_IN_A_STEP = 8;

  private final ClusterState state;
  private final Stamp first;
  private final List<Event> events = new ArrayList<>();
  private final Map<Long, Claim> changed = new HashMap<>();

  private @Nullable PodScript pods;

  Script(ClusterState state, Context context) {
    this.state = state;
    this.first = state.next(context.now());
  }

  ClusterState state() {
    return state;
  }

  Instant now() {
    return first.time();
  }

  Stamp next() {
    return new Stamp(first.position() + events.size(), first.time());
  }

  /** The pods as they will stand. */
  PodScript pods() {
    if (pods == null) {
      pods = new PodScript(this);
    }
    return pods;
  }

  List<Event> events() {
    return events;
  }

  /** An allocation after the steps so far. */
  Claim latest(Claim claim) {
    return changed.getOrDefault(claim.grant(), claim);
  }

  /** For an allocation that has changed without an event of its own. */
  Claim note(Claim claim) {
    changed.put(claim.grant(), claim);
    return claim;
  }

  void record(Event event) {
    events.add(event);
  }

  Claim record(Claim claim, AllocationEvent event) {
    Claim after = note(event.after(claim, next()));
    events.add(event);
    return after;
  }

  /** Records a step for those of the shares that it changes, if there are any. */
  Claim step(Claim claim, Step step, List<Share> shares, BiConsumer<Share, Life.Editor> change) {
    List<ShareChanged.Change> changes = new ArrayList<>();
    for (Share share : shares) {
      Life life = claim.lifeOf(share).edit(next -> change.accept(share, next));
      if (!life.equals(claim.lifeOf(share))) {
        changes.add(ShareChanged.Change.of(share, life));
      }
    }
    Claim after = claim;
    for (int from = 0; from < changes.size(); from += SHARES_IN_A_STEP) {
      int to = Math.min(changes.size(), from + SHARES_IN_A_STEP);
      after = record(after, ShareChanged.of(step, after, changes.subList(from, to)));
    }
    return after;
  }

  Decision decision(Outcome outcome) {
    return new Decision(events, outcome);
  }
}
