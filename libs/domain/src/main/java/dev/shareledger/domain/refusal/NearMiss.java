package dev.shareledger.domain.refusal;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A device that a request could nearly have had. The amounts are as in a {@link Shortfall}, and are
 * there for the rules {@code policy}, {@code capacity} and {@code counter}.
 *
 * @param node null for a device that is not one node's own
 * @param detail the taint or the constraint, for those rules
 * @param holders how many claims hold the device or, for a counter, devices that draw on it
 * @param heldBy the positions at which the oldest few of those were granted
 */
public record NearMiss(
    @Nullable String node,
    String driver,
    String pool,
    String device,
    Rule rule,
    @Nullable String detail,
    @Nullable String capacity,
    @Nullable Quantity requested,
    @Nullable Quantity needed,
    @Nullable Quantity available,
    @Nullable Quantity shortBy,
    @Sparse int holders,
    @Sparse List<Long> heldBy) {

  public NearMiss {
    heldBy = List.copyOf(heldBy);
  }
}
