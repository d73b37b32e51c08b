package dev.shareledger.domain.node;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of a node besides its manifest. A node without one is open, and nobody
 * there confirms anything.
 *
 * @param leaseSeconds null until its first heartbeat
 * @param since when it came into this state
 * @param position of the event that brought it there; a fenced node names it to say that it is
 *     clean
 * @param byTaint whether the out-of-service taint fenced it, and no operator did
 */
public record Watch(
    String node,
    @Nullable Long leaseSeconds,
    State state,
    Instant since,
    long position,
    @Sparse boolean draining,
    @Sparse boolean byTaint) {
  public static final long USUAL_LEASE_SECONDS = 40;

  /** Only a live node is granted anything. */
  public enum State {
    LIVE,
    LOST,
    FENCED;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public static Watch unheard(String node, Stamp stamp) {
    return new Watch(node, null, State.LIVE, stamp.time(), stamp.position(), false, false);
  }

  public boolean watched() {
    return leaseSeconds != null;
  }

  /** Why nothing may be granted there, as in "node a is lost"; null if it is open. */
  public @Nullable String closure() {
    return state != State.LIVE
        ? state.name().toLowerCase(Locale.ROOT)
        : draining ? "drained" : null;
  }

  public Watch entering(State other, Stamp stamp, boolean tainted) {
    return new Watch(node, leaseSeconds, other, stamp.time(), stamp.position(), draining, tainted);
  }

  public Watch leased(long seconds) {
    return new Watch(node, seconds, state, since, position, draining, byTaint);
  }

  public Watch drained(boolean drained) {
    return new Watch(node, leaseSeconds, state, since, position, drained, byTaint);
  }
}
