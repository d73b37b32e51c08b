package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/** A tenant. One that was never applied exists too, without labels. */
public record Namespace(String name, Map<String, String> labels) implements InventoryObject {
  public Namespace {
    labels = Sorted.copyOf(labels);
  }

  @Override
  public Kind kind() {
    return Kind.NAMESPACE;
  }
}
