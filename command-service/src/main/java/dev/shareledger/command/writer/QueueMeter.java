package dev.shareledger.command.writer;

import static dev.shareledger.domain.claim.Claims.key;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.PendingClaims;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows one cluster's waiting claims through its events, for the metrics. */
final class QueueMeter {
  private final WriterMetrics metrics;

  // The state has forgotten a claim's ticket by the time that its grant is seen here.
  private final Map<String, Instant> since = new HashMap<>();

  private volatile int waiting;

  QueueMeter(WriterMetrics metrics, PendingClaims pending) {
    this.metrics = metrics;
    for (PendingClaim each : pending.all()) {
      if (each.ticket() != null) {
        since.put(key(each.claim().namespace(), each.claim().name()), each.ticket().since());
      }
    }
    waiting = since.size();
  }

  /** Any thread may ask. */
  int waiting() {
    return waiting;
  }

  /** Takes a command's events, and returns what to count once they are durable. */
  List<Runnable> note(List<LiveCluster.NewEvent> events) {
    List<Runnable> counts = new ArrayList<>(0);
    for (LiveCluster.NewEvent each : events) {
      Event event = each.data().event();
      if (event instanceof ClaimQueued queued) {
        since.putIfAbsent(key(queued.tenant(), queued.claim().name()), each.stamp().time());
      } else if (event instanceof ShareAllocated granted && !since.isEmpty()) {
        Instant start = since.remove(key(granted.tenant(), granted.claim().name()));
        if (start != null) {
          counts.add(() -> metrics.waited(Duration.between(start, each.stamp().time())));
        }
      } else if (event instanceof ClaimWithdrawn gone
          && since.remove(key(gone.namespace(), gone.claim())) != null) {
        counts.add(() -> metrics.gaveUp(gone.cause()));
      } else if (event instanceof ClaimEarmarked kept && kept.earmark() != null) {
        counts.add(metrics::earmarked);
      }
    }
    waiting = since.size();
    return counts;
  }
}
