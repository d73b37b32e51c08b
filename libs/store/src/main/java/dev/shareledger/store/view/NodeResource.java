package dev.shareledger.store.view;

import org.jspecify.annotations.Nullable;

/**
 * A charge's resource, read back as the part of a node that it is.
 *
 * @param awaited whether a deferred resize only waits for it
 */
public record NodeResource(String node, String name, boolean awaited) {
  /** Null if the resource is no part of a node. */
  public static @Nullable NodeResource parse(String resource) {
    boolean awaited = resource.startsWith("awaited:");
    if (!awaited && !resource.startsWith("node:")) {
      return null;
    }
    String[] parts = resource.split(":", -1);
    return parts.length == 3 ? new NodeResource(parts[1], parts[2], awaited) : null;
  }
}
