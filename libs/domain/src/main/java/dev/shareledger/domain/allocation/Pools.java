package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.ResourceSlice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** When a pool may be allocated from. */
final class Pools {
  private Pools() {}

  /** Whether the slices of one generation are all there, and name no device twice. */
  static boolean isUsable(List<ResourceSlice> generation) {
    Set<String> names = new HashSet<>();
    return generation.stream()
        .allMatch(
            slice ->
                slice.pool().resourceSliceCount() == generation.size()
                    && slice.devices().stream().allMatch(device -> names.add(device.name())));
  }
}
