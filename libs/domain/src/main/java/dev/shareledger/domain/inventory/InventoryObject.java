package dev.shareledger.domain.inventory;

import java.util.Map;

/** What the ledger keeps of an applied object. Equal content means that nothing has changed. */
public sealed interface InventoryObject permits Namespace, Node, DeviceClass, ResourceSlice {
  Kind kind();

  String name();

  Map<String, String> labels();
}
