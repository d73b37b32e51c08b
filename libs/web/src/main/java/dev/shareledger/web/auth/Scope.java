package dev.shareledger.web.auth;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some clusters or namespaces.
 *
 * @param only their names, or null for all
 */
public record Scope(@Nullable Set<String> only) {
  static final Scope ALL = new Scope(null);
  public static final Scope NONE = new Scope(Set.of());

  /** The given names, where {@code *} stands for all. */
  static Scope of(Collection<String> names) {
    return names.contains("*") ? ALL : new Scope(Set.copyOf(names));
  }

  public boolean isAll() {
    return only == null;
  }

  public boolean isEmpty() {
    return only != null && only.isEmpty();
  }

  public boolean covers(String name) {
    return only == null || only.contains(name);
  }

  Scope or(Scope other) {
    if (only == null || other.only == null) {
      return ALL;
    }
    return only.isEmpty()
        ? other
        : new Scope(
            Stream.concat(only.stream(), other.only.stream())
                .collect(Collectors.toUnmodifiableSet()));
  }

  Scope and(Scope other) {
    return only == null
        ? other
        : new Scope(only.stream().filter(other::covers).collect(Collectors.toUnmodifiableSet()));
  }
}
