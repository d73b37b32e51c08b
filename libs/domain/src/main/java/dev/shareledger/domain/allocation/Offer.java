package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;

/**
 * A device of a pool's newest generation.
 *
 * @param poolUsable false if the pool is incomplete or names a device twice
 */
record Offer(DeviceId id, Device device, String node, long sliceVersion, boolean poolUsable) {}
