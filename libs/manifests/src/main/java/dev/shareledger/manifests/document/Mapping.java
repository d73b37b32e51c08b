package dev.shareledger.manifests.document;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object or YAML mapping, in the order written. It remembers keys that came twice. */
final class Mapping {
  private final Map<String, Object> members = new LinkedHashMap<>();
  private @Nullable Set<String> repeated;

  /** Returns false if the key was already there. */
  boolean put(String key, Object value) {
    if (members.putIfAbsent(key, value) == null) {
      return true;
    }
    if (repeated == null) {
      repeated = new LinkedHashSet<>();
    }
    repeated.add(key);
    return false;
  }

  /** YAML's merge: keys that are already here win. */
  void inherit(Mapping other) {
    other.members.forEach(members::putIfAbsent);
    other.repeated().forEach(key -> put(key, Scalar.NULL));
  }

  Map<String, Object> members() {
    return members;
  }

  Set<String> repeated() {
    return repeated == null ? Set.of() : repeated;
  }
}
