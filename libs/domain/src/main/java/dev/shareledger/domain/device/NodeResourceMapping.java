package dev.shareledger.domain.device;

import dev.shareledger.domain.quantity.Quantity;
import org.jspecify.annotations.Nullable;

/** How much of a node's own resource, such as CPU, a pod uses by holding a device. */
public record NodeResourceMapping(
    @Nullable String capacityKey, @Nullable Quantity allocationMultiplier) {}
