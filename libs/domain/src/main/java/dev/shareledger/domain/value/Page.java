package dev.shareledger.domain.value;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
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
