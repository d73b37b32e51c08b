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
 * @param lingering how many of them wait for a driver to let go, or are on a lost node; they are
 *     named first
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
    @Sparse List<Long> heldBy,
    @Sparse int lingering) {

  public NearMiss {
    heldBy = List.copyOf(heldBy);
  }

  public NearMiss(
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
      int holders,
      List<Long> heldBy) {
    this(
        node, driver, pool, device, rule, detail, capacity, requested, needed, available, shortBy,
        holders, heldBy, 0);
  }
}
