package dev.shareledger.benchmark;

import dev.shareledger.domain.device.DeviceId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** How a fleet's memory is held, in GiB, by the benchmark's own count of the grants. */
final class Occupancy {
  private final Map<DeviceId, Integer> charges = new HashMap<>();
  private final int[] devicesByFree = new int[Workload.GPU_GIB + 1];
  private final long total;
  private long asked;
  private long charged;

  Occupancy(int devices) {
    devicesByFree[Workload.GPU_GIB] = devices;
    total = (long) devices * Workload.GPU_GIB;
  }

  /** Counts a grant, or with negative amounts its end. It must be within the device's room. */
  void add(DeviceId device, int askedGib, int grantedGib) {
    devicesByFree[freeOn(device)]--;
    charges.merge(device, grantedGib, Integer::sum);
    devicesByFree[freeOn(device)]++;
    asked += askedGib;
    charged += grantedGib;
  }

  int freeOn(DeviceId device) {
    return Workload.GPU_GIB - charges.getOrDefault(device, 0);
  }

  boolean hasRoomFor(int gib) {
    return Arrays.stream(devicesByFree, gib, devicesByFree.length).anyMatch(count -> count > 0);
  }

  long total() {
    return total;
  }

  long asked() {
    return asked;
  }

  long charged() {
    return charged;
  }

  long freeOnPartlyUsed() {
    return total - charged - (long) devicesByFree[Workload.GPU_GIB] * Workload.GPU_GIB;
  }
}
