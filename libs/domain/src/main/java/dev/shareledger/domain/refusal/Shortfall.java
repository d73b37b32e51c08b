package dev.shareledger.domain.refusal;

import dev.shareledger.domain.quantity.Quantity;
import org.jspecify.annotations.Nullable;

/**
 * How far one device is from serving a request.
 *
 * @param node null for a device that is not one node's own
 * @param capacity or, where a counter is short, {@code <set>/<counter>}
 * @param requested as the claim wrote it; null if it left this capacity out
 * @param needed what would be charged, after the policy's rounding
 * @param available what is left or, where the policy is the obstacle, its largest size
 * @param shortBy more than needed less available on a device that is overcommitted
 */
public record Shortfall(
    @Nullable String node,
    String driver,
    String pool,
    String device,
    String capacity,
    @Nullable Quantity requested,
    Quantity needed,
    Quantity available,
    Quantity shortBy) {}
