package dev.shareledger.store.view;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The devices of one pool, as its slices come and go: those of the newest generation, each from the
 * first slice by name that lists it. A change costs the slice's devices, and the pool's only when
 * another generation takes over.
 */
public final class PoolDevices {
  /** A device, and where it is. */
  public record Listed(String node, DeviceTotals totals) {}

  private record Source(long generation, String slice) {}

  private static final Comparator<Source> PRECEDENCE =
      Comparator.comparingLong(Source::generation).reversed().thenComparing(Source::slice);

  private final boolean patient;
  private final Map<String, SliceRow> slices = new HashMap<>();
  private final NavigableMap<Long, NavigableMap<String, SliceRow>> generations = new TreeMap<>();
  private final Map<String, NavigableMap<Source, Listed>> listings = new HashMap<>();
  private final Map<String, Listed> current = new HashMap<>();
  private Set<String> touched = new HashSet<>();
  private long oldestThatCounts;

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
    for (DeviceTotals device : slice.devices()) {
      touched.add(device.name());
      listings
          .computeIfAbsent(device.name(), unused -> new TreeMap<>(PRECEDENCE))
          .putIfAbsent(
              new Source(slice.generation(), slice.name()), new Listed(slice.node(), device));
    }
  }

  public void remove(String name) {
    SliceRow slice = slices.remove(name);
    if (slice != null) {
      removeFrom(generations, slice.generation(), name);
      for (DeviceTotals device : slice.devices()) {
        touched.add(device.name());
        removeFrom(listings, device.name(), new Source(slice.generation(), name));
      }
    }
  }

  private static <K, L, V> void removeFrom(Map<K, NavigableMap<L, V>> outer, K key, L innerKey) {
    outer.computeIfPresent(
        key,
        (unused, inner) -> {
          inner.remove(innerKey);
          return inner.isEmpty() ? null : inner;
        });
  }

  /** Takes in the slices put and removed so far, and names the devices that they changed. */
  public List<String> settle() {
    long oldest = oldestThatCounts();
    if (oldest != oldestThatCounts) {
      oldestThatCounts = oldest;
      touched.addAll(listings.keySet());
    }
    List<String> changed = new ArrayList<>();
    for (String device : touched) {
      NavigableMap<Source, Listed> sources = listings.get(device);
      Listed now =
          sources == null || sources.firstKey().generation() < oldest
              ? null
              : sources.firstEntry().getValue();
      Listed before = now == null ? current.remove(device) : current.put(device, now);
      if (!Objects.equals(before, now)) {
        changed.add(device);
      }
    }
    touched = new HashSet<>();
    return changed;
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
    return current.get(device);
  }
}
