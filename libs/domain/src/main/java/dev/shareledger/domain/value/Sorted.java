package dev.shareledger.domain.value;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Immutable copies that iterate in key order, so that equal content is written alike. */
public final class Sorted {
  private Sorted() {}

  public static <V> Map<String, V> copyOf(Map<String, V> map) {
    return map.size() <= 1 ? Map.copyOf(map) : Collections.unmodifiableMap(new TreeMap<>(map));
  }
}
