package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.value.Page;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The allocated claims of one cluster. A released claim is forgotten. */
public final class Claims {
  // Keyed "<namespace>/<name>", so that one namespace is one range.
  private final NavigableMap<String, Claim> claims = new TreeMap<>();
  private final Usages usage = new Usages();
  private final Map<DeviceId, SortedMap<Long, Claim>> holders = new HashMap<>();
  private final Set<String> shareIds = new HashSet<>();
  private final Footprint footprint = new Footprint();

  public static String key(String namespace, String name) {
    return namespace + "/" + name;
  }

  public @Nullable Claim find(String namespace, String name) {
    return claims.get(key(namespace, name));
  }

  public DeviceUsage usageOf(DeviceId device) {
    return usage.of(device);
  }

  /** Oldest first. Admin access holds nothing. */
  public Collection<Claim> holdersOf(DeviceId device) {
    return Collections.unmodifiableCollection(
        holders.getOrDefault(device, Collections.emptySortedMap()).values());
  }

  public boolean hasShare(String id) {
    return shareIds.contains(id);
  }

  /** The claims of one namespace, or of all, that follow the key {@code after}. */
  public Page<Claim> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, claims);
  }

  public List<Claim> all() {
    return List.copyOf(claims.values());
  }

  public int size() {
    return claims.size();
  }

  public Footprint footprint() {
    return footprint;
  }

  public void add(Claim claim) {
    if (claims.putIfAbsent(key(claim.namespace(), claim.name()), claim) != null) {
      throw new IllegalStateException(
          "claim " + key(claim.namespace(), claim.name()) + " is allocated twice");
    }
    footprint.count(claim.namespace(), Footprint.of(claim));
    for (Share share : claim.shares()) {
      shareIds.add(share.id());
      if (!share.adminAccess()) {
        usage.add(share.deviceId(), DeviceUsage.of(share));
        holders
            .computeIfAbsent(share.deviceId(), unused -> new TreeMap<>())
            .put(claim.version(), claim);
      }
    }
  }

  public Claim remove(String namespace, String name) {
    Claim claim = claims.remove(key(namespace, name));
    if (claim == null) {
      throw new IllegalStateException(
          "cannot release claim " + key(namespace, name) + ": it is not allocated");
    }
    footprint.count(namespace, -Footprint.of(claim));
    for (Share share : claim.shares()) {
      shareIds.remove(share.id());
      usage.remove(share.deviceId(), DeviceUsage.of(share));
      holders.computeIfPresent(
          share.deviceId(),
          (device, others) -> {
            others.remove(claim.version());
            return others.isEmpty() ? null : others;
          });
    }
    return claim;
  }
}
