package dev.shareledger.store.view;

import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The devices and counters of one pool, as its slices come and go: those of the newest generation,
 * each from the first slice by name that lists it. A change costs the slice's devices, and the
 * pool's only when another generation takes over.
 */
public final class PoolDevices {
  /** A device, and where it is. */
  public record Listed(Reach reach, DeviceTotals totals) {}

  /**
   * A set of counters.
   *
   * @param node null unless its slice is one node's own
   */
  public record Counters(@Nullable String node, Map<String, Quantity> totals) {}

  private final boolean patient;
  private final Map<String, SliceRow> slices = new HashMap<>();
  private final NavigableMap<Long, NavigableMap<String, SliceRow>> generations = new TreeMap<>();
  private final Listings<Listed> devices = new Listings<>();
  private final Listings<Counters> counterSets = new Listings<>();

  private PoolDevices(boolean patient) {
    this.patient = patient;
  }

  public static PoolDevices ofNewestGeneration() {
    return new PoolDevices(false);
  }

  /** Also counts older slices while a driver is part of the way through a new generation. */
  public static PoolDevices lastKnown() {
    return new PoolDevices(true);
  }

  public void put(SliceRow slice) {
    remove(slice.name());
    slices.put(slice.name(), slice);
    generations
        .computeIfAbsent(slice.generation(), unused -> new TreeMap<>())
        .put(slice.name(), slice);
    for (int i = 0; i < slice.devices().size(); i++) {
      DeviceTotals device = slice.devices().get(i);
      devices.put(device.name(), slice, new Listed(slice.reachOf(i), device));
    }
    String node = slice.reaches().size() == 1 ? slice.reachOf(0).nodeName() : null;
    slice
        .counters()
        .forEach(set -> counterSets.put(set.name(), slice, new Counters(node, set.counters())));
  }

  public void remove(String name) {
    SliceRow slice = slices.remove(name);
    if (slice != null) {
      Listings.removeFrom(generations, slice.generation(), name);
      slice.devices().forEach(device -> devices.remove(device.name(), slice));
      slice.counters().forEach(set -> counterSets.remove(set.name(), slice));
    }
  }

  /** Takes in the slices put and removed so far, and names the devices that they changed. */
  public List<String> settle() {
    return devices.settle(oldestThatCounts());
  }

  /** As {@link #settle}, for the sets of counters. */
  public List<String> settleCounters() {
    return counterSets.settle(oldestThatCounts());
  }

  private long oldestThatCounts() {
    if (generations.isEmpty()) {
      return 0;
    }
    NavigableMap<String, SliceRow> newest = generations.lastEntry().getValue();
    return patient && newest.size() < newest.firstEntry().getValue().sliceCount()
        ? Long.MIN_VALUE
        : generations.lastKey();
  }

  /** As it was when last settled; null if the pool has no such device. */
  public @Nullable Listed find(String device) {
    return devices.find(device);
  }

  /** As it was when the counters were last settled; null if the pool has no such set. */
  public @Nullable Counters findCounters(String set) {
    return counterSets.find(set);
  }
}
