package dev.shareledger.domain.freeze;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The freezes in force. */
public final class Freezes {
  public static final int MAX = 10_000;

  // The cluster's own is under the empty name, so it comes first.
  private final SortedMap<String, Freeze> byNamespace = new TreeMap<>();

  /** The freeze of exactly this namespace, or for null that of the cluster. */
  public @Nullable Freeze find(@Nullable String namespace) {
    return byNamespace.get(key(namespace));
  }

  /** A freeze that keeps a namespace from new grants. */
  public @Nullable Freeze binding(String namespace) {
    Freeze whole = find(null);
    return whole != null ? whole : find(namespace);
  }

  public void add(Freeze freeze) {
    if (byNamespace.putIfAbsent(key(freeze.namespace()), freeze) != null) {
      throw new IllegalStateException(title(freeze.namespace()) + " is frozen already");
    }
  }

  public void remove(@Nullable String namespace) {
    if (byNamespace.remove(key(namespace)) == null) {
      throw new IllegalStateException(title(namespace) + " is not frozen");
    }
  }

  public List<Freeze> all() {
    return List.copyOf(byNamespace.values());
  }

  public int size() {
    return byNamespace.size();
  }

  /** How a sentence that is about a freeze's scope begins. */
  public static String title(@Nullable String namespace) {
    return namespace == null ? "The cluster" : "Namespace " + namespace;
  }

  private static String key(@Nullable String namespace) {
    return requireNonNullElse(namespace, "");
  }
}
