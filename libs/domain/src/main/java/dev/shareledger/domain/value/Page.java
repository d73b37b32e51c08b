package dev.shareledger.domain.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list in name order.
 *
 * @param last the key to go on after, or null if nothing follows
 */
public record Page<T>(List<T> items, @Nullable String last) {
  public Page {
    items = List.copyOf(items);
  }

  /**
   * The first values of one namespace, or of all, in a map whose keys are {@code
   * <namespace>/<name>}.
   */
  public static <T> Page<T> ofNamespace(
      @Nullable String namespace,
      String after,
      int limit,
      NavigableMap<String, ? extends T> values) {
    if (namespace == null) {
      return first(limit, values.tailMap(after, false));
    }
    String start = namespace + "/";
    String end = start + Character.MAX_VALUE;
    String from = after.compareTo(start) > 0 ? after : start;
    return from.compareTo(end) > 0
        ? new Page<>(List.of(), null)
        : first(limit, values.subMap(from, false, end, false));
  }

  /** With no more than so many items. */
  public Page<T> cut(int limit, Function<T, String> keyOf) {
    return items.size() > limit
        ? new Page<>(items.subList(0, limit), keyOf.apply(items.get(limit - 1)))
        : this;
  }

  /** The first {@code limit} values of a map. */
  public static <T> Page<T> first(int limit, SortedMap<String, ? extends T> values) {
    List<T> items = new ArrayList<>();
    String last = null;
    for (Map.Entry<String, ? extends T> entry : values.entrySet()) {
      if (items.size() == limit) {
        return new Page<>(items, last);
      }
      items.add(entry.getValue());
      last = entry.getKey();
    }
    return new Page<>(items, null);
  }
}
