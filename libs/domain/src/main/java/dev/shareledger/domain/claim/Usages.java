package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DeviceId;
import java.util.HashMap;
import java.util.Map;

/** Sums of usage by device. A device that nothing is taken from has no entry. */
public final class Usages {
  private final Map<DeviceId, DeviceUsage> byDevice = new HashMap<>();

  public DeviceUsage of(DeviceId device) {
    return byDevice.isEmpty() ? DeviceUsage.NONE : byDevice.getOrDefault(device, DeviceUsage.NONE);
  }

  public void add(DeviceId device, DeviceUsage usage) {
    put(device, of(device).plus(usage));
  }

  public void remove(DeviceId device, DeviceUsage usage) {
    put(device, of(device).minus(usage));
  }

  private void put(DeviceId device, DeviceUsage sum) {
    byDevice.compute(device, (unused, old) -> sum.isEmpty() ? null : sum);
  }

  public boolean isEmpty() {
    return byDevice.isEmpty();
  }
}
