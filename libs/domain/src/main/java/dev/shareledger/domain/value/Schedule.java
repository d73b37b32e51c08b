package dev.shareledger.domain.value;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** At most one deadline for each key, with the earliest at hand. */
public final class Schedule<K extends Comparable<K>> {
  private record Entry<K>(Instant at, K key) {}

  private final Map<K, Instant> byKey = new HashMap<>();
  private final NavigableSet<Entry<K>> byTime =
      new TreeSet<>(Comparator.<Entry<K>, Instant>comparing(Entry::at).thenComparing(Entry::key));

  /** Null takes the key out. */
  public void set(K key, @Nullable Instant at) {
    Instant old = at == null ? byKey.remove(key) : byKey.put(key, at);
    if (old != null) {
      byTime.remove(new Entry<>(old, key));
    }
    if (at != null) {
      byTime.add(new Entry<>(at, key));
    }
  }

  public @Nullable Instant first() {
    return byTime.isEmpty() ? null : byTime.first().at();
  }

  /** The first few whose time has come. */
  public List<K> due(Instant now, int most) {
    return byTime.stream()
        .takeWhile(entry -> !entry.at().isAfter(now))
        .limit(most)
        .map(Entry::key)
        .toList();
  }
}
