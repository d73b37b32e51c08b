package dev.shareledger.domain.node;

import dev.shareledger.domain.value.Schedule;
import dev.shareledger.domain.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When each live node's lease runs out. Heartbeats are no events, so this is in memory only, and
 * every lease starts afresh when a cluster is loaded.
 */
public final class Pulse {
  private final Watches watches;
  // On a clock that stands still while the ledger cannot listen.
  private final Schedule<String> ends = new Schedule<>();
  private Duration deaf = Duration.ZERO;
  private boolean started;

  public Pulse(Watches watches) {
    this.watches = watches;
  }

  /** Starts a node's lease again, if it has one. */
  public void renew(String node, Instant now) {
    Watch watch = watches.find(node);
    Long seconds = watch == null || watch.state() != Watch.State.LIVE ? null : watch.leaseSeconds();
    ends.set(node, seconds == null ? null : now.minus(deaf).plusSeconds(seconds));
  }

  public void forget(String node) {
    ends.set(node, null);
  }

  /** Lengthens every lease by a time in which no heartbeat could have been heard. */
  public void excuse(Duration time) {
    deaf = deaf.plus(time);
  }

  /** The first few nodes whose leases have run out. */
  public List<String> silent(Instant now, int most) {
    if (!started) {
      started = true;
      watches.all().forEach(watch -> renew(watch.node(), now));
    }
    return Times.hasCome(nextEnd(), now) ? ends.due(now.minus(deaf), most) : List.of();
  }

  public @Nullable Instant nextEnd() {
    Instant first = ends.first();
    return first == null ? null : first.plus(deaf);
  }
}
