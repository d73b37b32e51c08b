package dev.shareledger.domain.pod;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Sums;
import java.util.Map;

/**
 * What pods take of a node, by resource and without zeros.
 *
 * @param awaited the growth of deferred resizes, which keeps new pods out and is not granted yet
 */
public record NodeUse(Map<String, Quantity> held, Map<String, Quantity> awaited) {
  public static final NodeUse NONE = new NodeUse(Map.of(), Map.of());

  public NodeUse plus(NodeUse other) {
    return new NodeUse(Sums.plus(held, other.held), Sums.plus(awaited, other.awaited));
  }

  public NodeUse minus(NodeUse other) {
    return new NodeUse(Sums.minus(held, other.held), Sums.minus(awaited, other.awaited));
  }

  public Quantity charged(String resource) {
    Quantity granted = Sums.of(held, resource);
    return awaited.isEmpty() ? granted : granted.plus(Sums.of(awaited, resource));
  }
}
