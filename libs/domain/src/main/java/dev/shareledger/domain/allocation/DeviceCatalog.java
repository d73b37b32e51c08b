package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns slices into each node's devices, in the order that they are tried. */
final class DeviceCatalog {
  private record PoolId(String driver, String name) {}

  private record Slice(ResourceSlice content, long version) {}

  private static final class Pool {
    private final SortedMap<String, Slice> slices = new TreeMap<>();
    private Set<String> nodes = Set.of();
  }

  private static final Comparator<PoolId> POOL_ORDER =
      Comparator.comparing(PoolId::driver).thenComparing(PoolId::name);

  private final Map<PoolId, Pool> pools = new HashMap<>();
  private final Map<String, SortedMap<PoolId, List<Offer>>> offersByNode = new HashMap<>();
  // Pools are resolved when next needed, so that applying n slices of one pool costs n and not n².
  private Set<PoolId> unresolved = new HashSet<>();

  void put(ResourceSlice slice, long version) {
    poolOf(slice).slices.put(slice.name(), new Slice(slice, version));
  }

  void remove(ResourceSlice slice) {
    Pool pool = poolOf(slice);
    pool.slices.remove(slice.name());
    // A long replay resolves nothing, and would otherwise keep every pool that there ever was.
    if (pool.slices.isEmpty() && pool.nodes.isEmpty()) {
      pools.remove(idOf(slice));
      unresolved.remove(idOf(slice));
    }
  }

  private Pool poolOf(ResourceSlice slice) {
    PoolId id = idOf(slice);
    unresolved.add(id);
    return pools.computeIfAbsent(id, unused -> new Pool());
  }

  private static PoolId idOf(ResourceSlice slice) {
    return new PoolId(slice.driver(), slice.pool().name());
  }

  /** Brings the offers up to date, and reports each node whose offers may have changed. */
  void resolve(Consumer<String> changedNode) {
    if (unresolved.isEmpty()) {
      return;
    }
    for (PoolId id : unresolved) {
      Pool pool = requireNonNull(pools.get(id));
      for (String node : pool.nodes) {
        offersByNode.computeIfPresent(
            node,
            (name, offers) -> {
              offers.remove(id);
              return offers.isEmpty() ? null : offers;
            });
        changedNode.accept(node);
      }
      Map<String, List<Offer>> offers = offersOf(id, pool.slices.values());
      offers.forEach(
          (node, onNode) -> {
            offersByNode.computeIfAbsent(node, unused -> new TreeMap<>(POOL_ORDER)).put(id, onNode);
            changedNode.accept(node);
          });
      pool.nodes = Set.copyOf(offers.keySet());
      if (pool.slices.isEmpty()) {
        pools.remove(id);
      }
    }
    unresolved = new HashSet<>();
  }

  private static Map<String, List<Offer>> offersOf(PoolId pool, Collection<Slice> slices) {
    long generation =
        slices.stream().mapToLong(slice -> slice.content().pool().generation()).max().orElse(0);
    List<Slice> newest =
        slices.stream().filter(slice -> slice.content().pool().generation() == generation).toList();
    boolean usable = Pools.isUsable(newest.stream().map(Slice::content).toList());
    Map<String, List<Offer>> offers = new HashMap<>();
    Set<String> seen = new HashSet<>();
    for (Slice slice : newest) {
      String node = slice.content().nodeName();
      for (Device device : slice.content().devices()) {
        if (seen.add(device.name())) {
          DeviceId id = new DeviceId(pool.driver(), pool.name(), device.name());
          offers
              .computeIfAbsent(node, unused -> new ArrayList<>())
              .add(new Offer(id, device, node, slice.version(), usable));
        }
      }
    }
    return offers;
  }

  Set<String> nodes() {
    return Collections.unmodifiableSet(offersByNode.keySet());
  }

  List<Offer> offersOn(String node) {
    SortedMap<PoolId, List<Offer>> offers = offersByNode.get(node);
    return offers == null ? List.of() : offers.values().stream().flatMap(List::stream).toList();
  }
}
