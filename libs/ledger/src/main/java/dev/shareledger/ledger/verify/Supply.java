package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The devices and counters that the slices offer now: those of each pool's newest generation. */
public final class Supply {
  /** A device, and the slice that offers it. */
  public record Offered(ResourceSlice slice, Device device) {}

  private static final class Pool {
    // By generation, device and slice, so that no change has to visit the pool's other slices.
    private final NavigableMap<Long, Generation> generations = new TreeMap<>();
  }

  private static final class Generation {
    private final Map<String, NavigableMap<String, Offered>> devices = new HashMap<>();
    private final Map<String, ResourceSlice> slices = new TreeMap<>();
  }

  private final Map<String, ResourceSlice> slices = new HashMap<>();
  private final Map<String, Pool> pools = new HashMap<>();

  /** Returns the pools that it changes, as {@code driver:pool}. */
  public List<String> apply(Event event) {
    List<String> changed = new ArrayList<>();
    if (event instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      remove(slice.name(), changed);
      add(slice);
      changed.add(poolOf(slice));
    } else if (event instanceof ObjectDeleted<?> deleted
        && deleted.object() instanceof ResourceSlice slice) {
      remove(slice.name(), changed);
    }
    return changed;
  }

  private void add(ResourceSlice slice) {
    slices.put(slice.name(), slice);
    Generation generation =
        pools
            .computeIfAbsent(poolOf(slice), unused -> new Pool())
            .generations
            .computeIfAbsent(slice.pool().generation(), unused -> new Generation());
    generation.slices.put(slice.name(), slice);
    for (Device device : slice.devices()) {
      generation
          .devices
          .computeIfAbsent(device.name(), unused -> new TreeMap<>())
          .put(slice.name(), new Offered(slice, device));
    }
  }

  private void remove(String name, List<String> changed) {
    ResourceSlice slice = slices.remove(name);
    if (slice == null) {
      return;
    }
    Pool pool = requireNonNull(pools.get(poolOf(slice)));
    Generation generation = requireNonNull(pool.generations.get(slice.pool().generation()));
    for (Device device : slice.devices()) {
      generation.devices.computeIfPresent(
          device.name(),
          (unused, offers) -> {
            offers.remove(name);
            return offers.isEmpty() ? null : offers;
          });
    }
    changed.add(poolOf(slice));
    generation.slices.remove(name);
    if (generation.slices.isEmpty()) {
      pool.generations.remove(slice.pool().generation());
    }
    if (pool.generations.isEmpty()) {
      pools.remove(poolOf(slice));
    }
  }

  private static String poolOf(ResourceSlice slice) {
    return slice.driver() + ":" + slice.pool().name();
  }

  /**
   * The device at {@code driver:pool:device}. One that two slices name is that of the first by
   * name.
   */
  @Nullable Device find(String place) {
    int colon = place.lastIndexOf(':');
    Pool found = colon < 0 ? null : pools.get(place.substring(0, colon));
    NavigableMap<String, Offered> offers =
        found == null ? null : newest(found).get(place.substring(colon + 1));
    return offers == null ? null : offers.firstEntry().getValue().device();
  }

  /** Those of the newest generation of {@code driver:pool}, by name. */
  Collection<ResourceSlice> slicesOf(String pool) {
    Pool found = pools.get(pool);
    return found == null ? List.of() : found.generations.lastEntry().getValue().slices.values();
  }

  /** In no order. */
  public List<Offered> all() {
    return pools.values().stream()
        .flatMap(pool -> newest(pool).values().stream())
        .map(offers -> offers.firstEntry().getValue())
        .toList();
  }

  private static Map<String, NavigableMap<String, Offered>> newest(Pool pool) {
    return pool.generations.lastEntry().getValue().devices;
  }
}
