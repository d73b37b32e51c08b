package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/** A tenant. One that was never applied exists too, without labels. */
public record Namespace(String name, Map<String, String> labels) implements InventoryObject {
  /** The label that must be "true" for the namespace's claims to have admin access. */
  public static final String ADMIN_ACCESS = "resource.kubernetes.io/admin-access";

  public Namespace {
    labels = Sorted.copyOf(labels);
  }

  @Override
  public Kind kind() {
    return Kind.NAMESPACE;
  }
}
