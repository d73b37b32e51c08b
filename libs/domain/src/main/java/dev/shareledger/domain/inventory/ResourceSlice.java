package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;

/** Some or all of a pool's devices, on one node. */
public record ResourceSlice(
    String name,
    Map<String, String> labels,
    String driver,
    Pool pool,
    String nodeName,
    List<Device> devices)
    implements InventoryObject {
  public ResourceSlice {
    labels = Sorted.copyOf(labels);
    devices = List.copyOf(devices);
  }

  /** The pool that a slice belongs to, and how many slices make up this generation of it. */
  public record Pool(String name, long generation, long resourceSliceCount) {}

  @Override
  public Kind kind() {
    return Kind.RESOURCE_SLICE;
  }
}
