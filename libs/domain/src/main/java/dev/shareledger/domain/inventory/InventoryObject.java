package dev.shareledger.domain.inventory;

import java.util.Map;

/** What the ledger keeps of an applied object. Equal content means that nothing has changed. */
public sealed interface InventoryObject
    permits Namespace,
        Node,
        DeviceClass,
        ResourceSlice,
        DeviceTaintRule,
        RuntimeClass,
        PriorityClass,
        CsiNode,
        CsiDriver,
        StorageClass,
        PersistentVolume,
        InventoryObject.Namespaced {

  /** An object that lives in a namespace. */
  sealed interface Namespaced extends InventoryObject
      permits ClaimTemplate, ResourceQuota, LimitRange, PodGroup, DisruptionBudget, VolumeClaim {
    String namespace();

    @Override
    default String key() {
      return namespace() + "/" + name();
    }
  }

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
