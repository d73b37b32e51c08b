package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Page;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The applied objects of one cluster, by kind and {@linkplain InventoryObject#key key}. */
public final class Inventory {
  private final Map<Kind, NavigableMap<String, Stored<?>>> objects = new EnumMap<>(Kind.class);

  public @Nullable Stored<?> find(Kind kind, String key) {
    return of(kind).get(key);
  }

  /** The object itself, given the record of its kind. */
  public <T extends InventoryObject> @Nullable T find(Kind kind, String key, Class<T> type) {
    Stored<?> stored = find(kind, key);
    return stored == null ? null : type.cast(stored.object());
  }

  /** That of a class; none if the class is not there. */
  public ClassPolicy policyOf(String deviceClass) {
    DeviceClass found = find(Kind.DEVICE_CLASS, deviceClass, DeviceClass.class);
    return found == null ? ClassPolicy.NONE : found.policyOrNone();
  }

  /** All of one kind in a namespace, in name order. */
  public List<Stored<?>> allIn(Kind kind, String namespace) {
    return of(kind).isEmpty() ? List.of() : page(kind, namespace, "", Integer.MAX_VALUE).items();
  }

  /** Whether a node is applied and not cordoned. */
  public boolean isSchedulable(String node) {
    Node found = find(Kind.NODE, node, Node.class);
    return found != null && !found.unschedulable();
  }

  /** The objects whose names follow {@code after}; the empty text starts at the first. */
  public Page<Stored<?>> page(Kind kind, String after, int limit) {
    return Page.first(limit, of(kind).tailMap(after, false));
  }

  /** The objects of one namespace whose keys follow {@code after}. */
  public Page<Stored<?>> page(Kind kind, String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, of(kind));
  }

  /** In key order. */
  public Collection<Stored<?>> all(Kind kind) {
    return Collections.unmodifiableCollection(of(kind).values());
  }

  public List<Stored<?>> all() {
    List<Stored<?>> all = new ArrayList<>();
    objects.values().forEach(ofKind -> all.addAll(ofKind.values()));
    return all;
  }

  public int size() {
    return objects.values().stream().mapToInt(Map::size).sum();
  }

  public void put(Stored<?> stored) {
    of(stored.object().kind()).put(stored.object().key(), stored);
  }

  public void remove(Kind kind, String name) {
    if (of(kind).remove(name) == null) {
      throw new IllegalStateException("cannot delete " + kind + " " + name + ": it is not there");
    }
  }

  private NavigableMap<String, Stored<?>> of(Kind kind) {
    return objects.computeIfAbsent(kind, unused -> new TreeMap<>());
  }
}
