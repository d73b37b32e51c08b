package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.InventoryObject;
import org.jspecify.annotations.Nullable;

/** An object, shown as it last stood, was deleted. No share is freed by that. */
public record ObjectDeleted<T extends InventoryObject>(String uid, T object) implements Event {
  @Override
  public @Nullable String tenant() {
    return Subjects.tenantOf(object.kind(), object.key());
  }

  @Override
  public String subject() {
    return Subjects.ofObject(object.kind(), object.key());
  }
}
