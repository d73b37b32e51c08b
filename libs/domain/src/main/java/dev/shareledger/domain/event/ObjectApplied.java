package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.InventoryObject;
import org.jspecify.annotations.Nullable;

/** An object was created or replaced whole. A new UID under an old name is a new object. */
public record ObjectApplied<T extends InventoryObject>(String uid, T object) implements Event {
  @Override
  public @Nullable String tenant() {
    return Subjects.tenantOf(object.kind(), object.key());
  }

  @Override
  public String subject() {
    return Subjects.ofObject(object.kind(), object.key());
  }
}
