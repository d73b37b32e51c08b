package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns slices into pools, and knows which devices are at each {@linkplain Sites site}. */
final class DeviceCatalog {
  private final Map<PoolId, SortedMap<String, Pool.Slice>> slices = new HashMap<>();
  private final NavigableMap<PoolId, Pool> ordered =
      new TreeMap<>(Comparator.comparing(PoolId::driver).thenComparing(PoolId::name));
  private final Map<PoolId, Pool> pools = new HashMap<>();
  private final Map<String, Map<PoolId, Pool>> poolsBySite = new HashMap<>();
  private final Map<String, Reach> sharedSites = new HashMap<>();
  private final Map<String, List<String>> sharedSitesByNode = new HashMap<>();
  // Pools are resolved when next needed, so that applying n slices of one pool costs n and not n².
  private Set<PoolId> unresolved = new HashSet<>();

  void put(ResourceSlice slice, long version, Instant createdAt) {
    unresolved.add(PoolId.of(slice));
    slices
        .computeIfAbsent(PoolId.of(slice), unused -> new TreeMap<>())
        .put(slice.name(), new Pool.Slice(slice, version, createdAt));
  }

  void remove(ResourceSlice slice) {
    PoolId id = PoolId.of(slice);
    SortedMap<String, Pool.Slice> others = requireNonNull(slices.get(id));
    others.remove(slice.name());
    unresolved.add(id);
    if (others.isEmpty()) {
      slices.remove(id);
      // A long replay resolves nothing, and would otherwise keep every pool that there ever was.
      if (!pools.containsKey(id)) {
        unresolved.remove(id);
      }
    }
  }

  void labelsChanged(String node) {
    sharedSitesByNode.remove(node);
  }

  /** Brings the pools up to date, and returns the sites whose offers may have changed. */
  Set<String> resolve() {
    if (unresolved.isEmpty()) {
      return Set.of();
    }
    Map<String, Reach> changed = new HashMap<>();
    for (PoolId id : unresolved) {
      Pool old = pools.remove(id);
      ordered.remove(id);
      if (old != null) {
        old.reaches().keySet().forEach(site -> requireNonNull(poolsBySite.get(site)).remove(id));
        changed.putAll(old.reaches());
      }
      SortedMap<String, Pool.Slice> content = slices.get(id);
      if (content != null) {
        Pool pool = new Pool(content.values());
        pools.put(id, pool);
        ordered.put(id, pool);
        pool.reaches()
            .keySet()
            .forEach(
                site -> poolsBySite.computeIfAbsent(site, unused -> new HashMap<>()).put(id, pool));
        changed.putAll(pool.reaches());
      }
    }
    changed.forEach(this::file);
    unresolved = new HashSet<>();
    return changed.keySet();
  }

  private void file(String site, Reach reach) {
    boolean gone = poolsAt(site).isEmpty();
    if (gone) {
      poolsBySite.remove(site);
    }
    if (Sites.isShared(site) && gone == sharedSites.containsKey(site)) {
      sharedSites.compute(site, (unused, old) -> gone ? null : reach);
      sharedSitesByNode.clear();
    }
  }

  /** By driver and name. */
  NavigableMap<PoolId, Pool> ordered() {
    return ordered;
  }

  Set<String> sites() {
    return Collections.unmodifiableSet(poolsBySite.keySet());
  }

  boolean hasSharedSites() {
    return !sharedSites.isEmpty();
  }

  /** The sites besides its own that a node reaches, in no order. */
  List<String> sharedSitesOf(Node node) {
    return sharedSitesByNode.computeIfAbsent(
        node.name(),
        name ->
            sharedSites.entrySet().stream()
                .filter(site -> site.getValue().includes(name, node.labels()))
                .map(Map.Entry::getKey)
                .toList());
  }

  Collection<Pool> poolsAt(String site) {
    return poolsBySite.getOrDefault(site, Map.of()).values();
  }

  /** In the order that they are tried. */
  List<Offer> offersAt(String site) {
    return poolsAt(site).stream()
        .flatMap(pool -> pool.offersAt(site).stream())
        .sorted(Offer.ORDER)
        .toList();
  }

  @Nullable Pool find(PoolId id) {
    return pools.get(id);
  }

  @Nullable Offer find(DeviceId device) {
    Pool pool = pools.get(PoolId.of(device));
    return pool == null ? null : pool.find(device.device());
  }
}
