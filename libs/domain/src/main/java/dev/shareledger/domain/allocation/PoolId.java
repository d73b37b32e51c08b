package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ResourceSlice;

/** A pool's identity. */
record PoolId(String driver, String name) {
  static PoolId of(DeviceId device) {
    return new PoolId(device.driver(), device.pool());
  }

  static PoolId of(ResourceSlice slice) {
    return new PoolId(slice.driver(), slice.pool().name());
  }
}
