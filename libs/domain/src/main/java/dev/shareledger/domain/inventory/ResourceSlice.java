package dev.shareledger.domain.inventory;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some or all of a pool's devices and counters. With none of {@code nodeName}, {@code nodeSelector}
 * and {@code allNodes}, each device has a reach of its own.
 */
public record ResourceSlice(
    String name,
    Map<String, String> labels,
    String driver,
    Pool pool,
    @Nullable String nodeName,
    List<Device> devices,
    @Nullable NodeSelector nodeSelector,
    @Sparse boolean allNodes,
    @Sparse List<CounterSet> sharedCounters)
    implements InventoryObject {

  public ResourceSlice {
    labels = Sorted.copyOf(labels);
    devices = List.copyOf(devices);
    sharedCounters = List.copyOf(sharedCounters);
  }

  /** Devices on one node. */
  public ResourceSlice(
      String name,
      Map<String, String> labels,
      String driver,
      Pool pool,
      String nodeName,
      List<Device> devices) {
    this(name, labels, driver, pool, nodeName, devices, null, false, List.of());
  }

  /** The pool that a slice belongs to, and how many slices make up this generation of it. */
  public record Pool(String name, long generation, long resourceSliceCount) {}

  /** Null if that is left to each device. */
  public @Nullable Reach reach() {
    return nodeName == null && nodeSelector == null && !allNodes
        ? null
        : new Reach(nodeName, nodeSelector, allNodes);
  }

  public Reach reachOf(Device device) {
    Reach own = device.reach();
    return own == null ? requireNonNull(reach()) : own;
  }

  @Override
  public Kind kind() {
    return Kind.RESOURCE_SLICE;
  }
}
