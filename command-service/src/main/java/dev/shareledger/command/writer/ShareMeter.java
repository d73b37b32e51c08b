package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows one cluster's shares through its events, for the metrics. */
final class ShareMeter {
  /** What the gauges show. */
  record Levels(int unknownShares, int lostNodes, int halted) {
    static final Levels NONE = new Levels(0, 0, 0);
  }

  private final ShareMetrics metrics;
  private final ClusterState state;
  // The state has forgotten both by the time that the event which needs them is seen here.
  private final Map<String, Instant> lostAt = new HashMap<>();
  private final Set<String> enforcedBefore = new HashSet<>();
  private volatile Levels levels = Levels.NONE;

  ShareMeter(ShareMetrics metrics, ClusterState state) {
    this.metrics = metrics;
    this.state = state;
    for (Claim claim : state.claims().lingering()) {
      claim.course().lives().forEach(this::follow);
    }
    measure();
  }

  /** Any thread may ask. */
  Levels levels() {
    return levels;
  }

  /** Takes a command's events, and adds what to count once they are durable. */
  void note(List<LiveCluster.NewEvent> events, List<Runnable> counts) {
    for (LiveCluster.NewEvent each : events) {
      Event event = each.data().event();
      Instant now = each.stamp().time();
      if (event instanceof ShareChanged changed) {
        note(changed, now, counts);
      } else if (event instanceof AllocationEnded ended) {
        counts.add(() -> metrics.ended(ended.cause()));
      } else if (event instanceof ShareReleased released) {
        for (ShareReleased.Freed share : released.shares()) {
          enforcedBefore.remove(share.id());
          Instant since = lostAt.remove(share.id());
          if (since != null) {
            counts.add(() -> metrics.reclaimed(Duration.between(since, now)));
          }
        }
      }
    }
    measure();
  }

  private void note(ShareChanged event, Instant now, List<Runnable> counts) {
    counts.add(() -> metrics.stepped(event.step(), event.shares().size()));
    Claim claim = state.claims().findGrant(event.grant());
    for (ShareChanged.Change share : event.shares()) {
      if (event.step() == Step.ENFORCED && !enforcedBefore.remove(share.id()) && claim != null) {
        counts.add(() -> metrics.enforced(Duration.between(claim.allocatedAt(), now)));
      }
      follow(share.id(), share.life());
    }
  }

  private void follow(String id, Life life) {
    lostAt.compute(id, (unused, old) -> life.lostAt());
    if (life.held() && life.phase() == ShareState.ALLOCATED) {
      enforcedBefore.add(id);
    }
  }

  private void measure() {
    levels =
        new Levels(
            state.claims().unknownShares(),
            state.watches().lost().size(),
            state.watches().isHalted() ? 1 : 0);
  }
}
