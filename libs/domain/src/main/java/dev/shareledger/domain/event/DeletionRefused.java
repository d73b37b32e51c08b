package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Refusal;
import org.jspecify.annotations.Nullable;

/** An object was kept although someone asked to delete it. */
public record DeletionRefused(Kind kind, String name, Refusal refusal) implements Event {
  @Override
  public @Nullable String tenant() {
    return Subjects.tenantOf(kind, name);
  }

  @Override
  public String subject() {
    return Subjects.ofObject(kind, name);
  }
}
