package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** Gives each tenant a turn in rotation, so that one that floods the queue delays only itself. */
final class FairQueue<T> {
  private final LinkedHashMap<String, Deque<T>> rotation = new LinkedHashMap<>();

  void add(String tenant, T item) {
    rotation.computeIfAbsent(tenant, unused -> new ArrayDeque<>()).add(item);
  }

  List<T> take(int most) {
    List<T> taken = new ArrayList<>();
    while (taken.size() < most && !rotation.isEmpty()) {
      String tenant = rotation.keySet().iterator().next();
      Deque<T> items = requireNonNull(rotation.remove(tenant));
      taken.add(items.remove());
      if (!items.isEmpty()) {
        rotation.put(tenant, items);
      }
    }
    return taken;
  }

  /** Returns items that were taken but not served. Their tenants go first, in the same order. */
  void putBack(List<T> items, Function<T, String> tenantOf) {
    LinkedHashMap<String, Deque<T>> others = new LinkedHashMap<>(rotation);
    rotation.clear();
    items.forEach(item -> add(tenantOf.apply(item), item));
    others.forEach((tenant, later) -> later.forEach(item -> add(tenant, item)));
  }

  /** False if the item has been taken already. */
  boolean remove(String tenant, T item) {
    Deque<T> items = rotation.get(tenant);
    if (items == null || !items.remove(item)) {
      return false;
    }
    if (items.isEmpty()) {
      rotation.remove(tenant);
    }
    return true;
  }

  boolean isEmpty() {
    return rotation.isEmpty();
  }
}
