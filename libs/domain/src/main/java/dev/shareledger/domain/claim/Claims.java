package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.value.Page;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The live claims of one cluster. A released claim is forgotten. */
public final class Claims {
  // Keyed "<namespace>/<name>", so that one namespace is one range.
  private final NavigableMap<String, Claim> claims = new TreeMap<>();
  private final Map<DeviceId, DeviceUsage> usage = new HashMap<>();
  private final Map<String, Long> bytesByNamespace = new HashMap<>();
  private long bytes;

  public @Nullable Claim find(String namespace, String name) {
    return claims.get(key(namespace, name));
  }

  public DeviceUsage usageOf(DeviceId device) {
    return usage.getOrDefault(device, DeviceUsage.NONE);
  }

  /** The claims of one namespace, or of all, that follow the key {@code after}. */
  public Page<Claim> page(@Nullable String namespace, String after, int limit) {
    if (namespace == null) {
      return Page.first(limit, claims.tailMap(after, false));
    }
    String start = key(namespace, "");
    String end = key(namespace, String.valueOf(Character.MAX_VALUE));
    String from = after.compareTo(start) > 0 ? after : start;
    return from.compareTo(end) > 0
        ? new Page<>(List.of(), null)
        : Page.first(limit, claims.subMap(from, false, end, false));
  }

  public List<Claim> all() {
    return List.copyOf(claims.values());
  }

  public int size() {
    return claims.size();
  }

  /** The {@link Footprint} of all claims. */
  public long bytes() {
    return bytes;
  }

  public long bytesIn(String namespace) {
    return bytesByNamespace.getOrDefault(namespace, 0L);
  }

  private void count(String namespace, long change) {
    bytes += change;
    bytesByNamespace.merge(namespace, change, (old, more) -> old + more == 0 ? null : old + more);
  }

  public void add(Claim claim) {
    if (claims.putIfAbsent(key(claim.namespace(), claim.name()), claim) != null) {
      throw new IllegalStateException(
          "claim " + key(claim.namespace(), claim.name()) + " is allocated twice");
    }
    count(claim.namespace(), Footprint.of(claim));
    for (Share share : claim.shares()) {
      usage.put(
          share.deviceId(),
          usageOf(share.deviceId()).plus(share.driver(), share.shared(), share.granted()));
    }
  }

  public Claim remove(String namespace, String name) {
    Claim claim = claims.remove(key(namespace, name));
    if (claim == null) {
      throw new IllegalStateException(
          "cannot release claim " + key(namespace, name) + ": it is not allocated");
    }
    count(namespace, -Footprint.of(claim));
    for (Share share : claim.shares()) {
      DeviceUsage rest =
          usageOf(share.deviceId()).minus(share.driver(), share.shared(), share.granted());
      usage.compute(share.deviceId(), (device, old) -> rest.isEmpty() ? null : rest);
    }
    return claim;
  }

  private static String key(String namespace, String name) {
    return namespace + "/" + name;
  }
}
