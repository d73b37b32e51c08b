package dev.shareledger.domain.inventory;

import java.util.Map;

/** What the ledger keeps of an applied object. Equal content means that nothing has changed. */
public sealed interface InventoryObject
    permits Namespace, Node, DeviceClass, ResourceSlice, DeviceTaintRule, ClaimTemplate {
  Kind kind();

  String name();

  Map<String, String> labels();

  /**
   * Unique within its kind: the name, or {@code <namespace>/<name>} for a kind that has namespaces.
   */
  default String key() {
    return name();
  }
}
