package dev.shareledger.domain.refusal;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The node that came nearest to having room for a pod, and the resource that it is shortest of.
 *
 * @param awaited how much of it deferred resizes wait for, which is not counted as available
 * @param awaitedBy the positions at which a few of those pods were placed
 */
public record NodeMiss(
    String node,
    String resource,
    Quantity needed,
    Quantity available,
    Quantity shortBy,
    @Nullable Quantity awaited,
    @Sparse List<Long> awaitedBy) {
  public NodeMiss {
    awaitedBy = List.copyOf(awaitedBy);
  }
}
