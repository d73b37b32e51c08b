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
 * What the slices of one pool list under each name. The newest generation wins, and in it the first
 * slice by name.
 */
final class Listings<T> {
  private record Source(long generation, String slice) {}

  private static final Comparator<Source> PRECEDENCE =
      Comparator.comparingLong(Source::generation).reversed().thenComparing(Source::slice);

  private final Map<String, NavigableMap<Source, T>> sources = new HashMap<>();
  private final Map<String, T> current = new HashMap<>();
  private Set<String> touched = new HashSet<>();
  private long oldestThatCounts;

  void put(String name, SliceRow slice, T listed) {
    touched.add(name);
    sources
        .computeIfAbsent(name, unused -> new TreeMap<>(PRECEDENCE))
        .putIfAbsent(new Source(slice.generation(), slice.name()), listed);
  }

  void remove(String name, SliceRow slice) {
    touched.add(name);
    removeFrom(sources, name, new Source(slice.generation(), slice.name()));
  }

  static <K, L, V> void removeFrom(Map<K, NavigableMap<L, V>> outer, K key, L innerKey) {
    outer.computeIfPresent(
        key,
        (unused, inner) -> {
          inner.remove(innerKey);
          return inner.isEmpty() ? null : inner;
        });
  }

  /** Counts the generations from one on, and returns the names whose listing has changed. */
  List<String> settle(long oldest) {
    if (oldest != oldestThatCounts) {
      oldestThatCounts = oldest;
      touched.addAll(sources.keySet());
    }
    List<String> changed = new ArrayList<>();
    for (String name : touched) {
      NavigableMap<Source, T> all = sources.get(name);
      T now =
          all == null || all.firstKey().generation() < oldest ? null : all.firstEntry().getValue();
      T before = now == null ? current.remove(name) : current.put(name, now);
      if (!Objects.equals(before, now)) {
        changed.add(name);
      }
    }
    touched = new HashSet<>();
    return changed;
  }

  @Nullable T find(String name) {
    return current.get(name);
  }
}
