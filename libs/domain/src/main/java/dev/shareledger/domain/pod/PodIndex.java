package dev.shareledger.domain.pod;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Pods under any number of names, each name's in the order of their keys. */
final class PodIndex {
  private final Map<String, SortedMap<String, Pod>> byName = new HashMap<>();

  Collection<Pod> under(String name) {
    SortedMap<String, Pod> pods = byName.get(name);
    return pods == null ? List.of() : Collections.unmodifiableCollection(pods.values());
  }

  /** In no order. */
  Set<String> names() {
    return Collections.unmodifiableSet(byName.keySet());
  }

  boolean isEmpty() {
    return byName.isEmpty();
  }

  void set(String name, Pod pod, boolean present) {
    byName.compute(
        name,
        (unused, old) -> {
          SortedMap<String, Pod> pods = old == null ? new TreeMap<>() : old;
          pods.compute(pod.key(), (key, before) -> present ? pod : null);
          return pods.isEmpty() ? null : pods;
        });
  }
}
