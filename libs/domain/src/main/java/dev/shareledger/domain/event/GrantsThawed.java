package dev.shareledger.domain.event;

import org.jspecify.annotations.Nullable;

/**
 * A freeze has ended. A namespace's own freeze outlasts the cluster's.
 *
 * @param namespace null for the whole cluster
 */
public record GrantsThawed(@Nullable String namespace) implements Event {
  @Override
  public @Nullable String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofFreeze(namespace);
  }
}
