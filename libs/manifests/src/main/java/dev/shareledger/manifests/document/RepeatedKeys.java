package dev.shareledger.manifests.document;

import java.util.List;
import java.util.Set;

/** Refuses keys that were given twice, even in parts of an object that are not kept. */
public final class RepeatedKeys {
  // Kubernetes spells a map's key in brackets, and a field's name after a dot.
  private static final Set<String> MAPS =
      Set.of(
          "labels",
          "annotations",
          "attributes",
          "capacity",
          "allocatable",
          "requests",
          "counters",
          "consumedCapacity",
          "nodeAllocatableResourceMappings");

  private RepeatedKeys() {}

  /** Looks at this object's own keys only. */
  public static void rejectAt(Field field) {
    if (field.value() instanceof Mapping mapping) {
      for (String key : mapping.repeated()) {
        child(field, key).reject("duplicate key " + Excerpt.quoted(key));
      }
    }
  }

  public static void rejectWithin(Field field) {
    rejectAt(field);
    if (field.value() instanceof Mapping mapping) {
      mapping.members().keySet().forEach(key -> rejectWithin(child(field, key)));
    } else if (field.value() instanceof List) {
      field.items().forEach(RepeatedKeys::rejectWithin);
    }
  }

  private static Field child(Field field, String key) {
    boolean requestedCapacity = field.key().equals("capacity") && key.equals("requests");
    return MAPS.contains(field.key()) && !requestedCapacity ? field.entry(key) : field.get(key);
  }
}
