package dev.shareledger.domain.mirror;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What only a mirror keeps: its feed, the users of its claims, and its anomalies. */
public final class Mirror {
  private final NavigableMap<ObjectRef, ClaimUsers> users = new TreeMap<>();
  private final Map<ObjectRef, Set<ObjectRef>> claimsOfPods = new HashMap<>();
  private final NavigableMap<ObjectRef, Map<Anomaly.Kind, Anomaly>> anomalies = new TreeMap<>();
  private @Nullable Feed feed;

  /** Null until one has started. */
  public @Nullable Feed feed() {
    return feed;
  }

  public void setFeed(@Nullable Feed other) {
    feed = other;
  }

  public ClaimUsers usersOf(String namespace, String claim) {
    ClaimUsers known = users.get(ObjectRef.ofClaim(namespace, claim));
    return known != null ? known : new ClaimUsers(namespace, claim, List.of(), null);
  }

  /** The claims that are reserved for some pod of this name. */
  public Set<ObjectRef> claimsOf(ObjectRef pod) {
    return Collections.unmodifiableSet(claimsOfPods.getOrDefault(pod, Set.of()));
  }

  public void setUsers(ClaimUsers now) {
    dropUsers(now.ref());
    users.put(now.ref(), now);
    now.pods()
        .forEach(
            pod ->
                claimsOfPods
                    .computeIfAbsent(
                        ObjectRef.ofPod(now.namespace(), pod.name()), unused -> new HashSet<>(2))
                    .add(now.ref()));
  }

  public void dropUsers(ObjectRef claim) {
    ClaimUsers old = users.remove(claim);
    if (old == null) {
      return;
    }
    for (ClaimUsers.User pod : old.pods()) {
      claimsOfPods.computeIfPresent(
          ObjectRef.ofPod(old.namespace(), pod.name()),
          (unused, claims) -> claims.remove(claim) && claims.isEmpty() ? null : claims);
    }
  }

  public List<ClaimUsers> allUsers() {
    return List.copyOf(users.values());
  }

  public @Nullable Anomaly find(ObjectRef object, Anomaly.Kind kind) {
    return anomalies.getOrDefault(object, Map.of()).get(kind);
  }

  /** The objects that have some, in order. */
  public NavigableSet<ObjectRef> anomalous() {
    return Collections.unmodifiableNavigableSet(anomalies.navigableKeySet());
  }

  public List<Anomaly> anomalies() {
    return anomalies.values().stream().flatMap(ofOne -> ofOne.values().stream()).toList();
  }

  public void set(Anomaly anomaly, boolean present) {
    Map<Anomaly.Kind, Anomaly> ofOne =
        anomalies.computeIfAbsent(anomaly.object(), unused -> new EnumMap<>(Anomaly.Kind.class));
    ofOne.compute(anomaly.kind(), (unused, old) -> present ? anomaly : null);
    if (ofOne.isEmpty()) {
      anomalies.remove(anomaly.object());
    }
  }
}
