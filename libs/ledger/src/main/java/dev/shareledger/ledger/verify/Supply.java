package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The devices that the slices offer now: those of each pool's newest generation. */
public final class Supply {
  /** A device, and the slice that offers it. */
  public record Offered(ResourceSlice slice, Device device) {}

  private static final class Pool {
    // By generation, device and slice, so that no change has to visit the pool's other slices.
    private final NavigableMap<Long, Generation> generations = new TreeMap<>();
  }

  private static final class Generation {
    private final Map<String, NavigableMap<String, Offered>> devices = new HashMap<>();
    private int slices;
  }

  private final Map<String, ResourceSlice> slices = new HashMap<>();
  private final Map<String, Pool> pools = new HashMap<>();

  public void apply(Event event) {
    if (event instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      remove(slice.name());
      add(slice);
    } else if (event instanceof ObjectDeleted<?> deleted
        && deleted.object() instanceof ResourceSlice slice) {
      remove(slice.name());
    }
  }

  private void add(ResourceSlice slice) {
    slices.put(slice.name(), slice);
    Generation generation =
        pools
            .computeIfAbsent(poolOf(slice), unused -> new Pool())
            .generations
            .computeIfAbsent(slice.pool().generation(), unused -> new Generation());
    generation.slices++;
    for (Device device : slice.devices()) {
      generation
          .devices
          .computeIfAbsent(device.name(), unused -> new TreeMap<>())
          .put(slice.name(), new Offered(slice, device));
    }
  }

  private void remove(String name) {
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
    if (--generation.slices == 0) {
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
