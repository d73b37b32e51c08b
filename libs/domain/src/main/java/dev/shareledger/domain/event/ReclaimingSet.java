package dev.shareledger.domain.event;

import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * The shares of lost nodes are no longer freed by the passing of time, or are so again.
 *
 * @param lostNodes how many had just been lost, if that is what halted it
 * @param watchedNodes of how many
 */
public record ReclaimingSet(boolean halted, @Sparse int lostNodes, @Sparse int watchedNodes)
    implements Event {
  public Brake toBrake(Stamp stamp) {
    return new Brake(halted, stamp.time(), stamp.position(), lostNodes);
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public String subject() {
    return "reclaiming";
  }
}
