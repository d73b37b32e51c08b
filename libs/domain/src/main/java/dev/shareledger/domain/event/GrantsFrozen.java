package dev.shareledger.domain.event;

import org.jspecify.annotations.Nullable;

/**
 * Nothing new is granted from now on. What is held stays held, and can be released.
 *
 * @param namespace null for the whole cluster
 */
public record GrantsFrozen(@Nullable String namespace) implements Event {
  @Override
  public @Nullable String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofFreeze(namespace);
  }
}
