package dev.shareledger.domain.inventory;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of object that can be applied. Prints as Kubernetes' {@code kind}. */
public enum Kind {
  NAMESPACE("Namespace"),
  NODE("Node"),
  DEVICE_CLASS("DeviceClass"),
  RESOURCE_SLICE("ResourceSlice"),
  DEVICE_TAINT_RULE("DeviceTaintRule"),
  CLAIM_TEMPLATE("ResourceClaimTemplate"),
  RESOURCE_QUOTA("ResourceQuota"),
  RUNTIME_CLASS("RuntimeClass"),
  PRIORITY_CLASS("PriorityClass"),
  LIMIT_RANGE("LimitRange"),
  POD_GROUP("PodGroup"),
  DISRUPTION_BUDGET("PodDisruptionBudget"),
  CSI_NODE("CSINode"),
  CSI_DRIVER("CSIDriver"),
  STORAGE_CLASS("StorageClass"),
  PERSISTENT_VOLUME("PersistentVolume"),
  VOLUME_CLAIM("PersistentVolumeClaim");

  private final String title;

  Kind(String title) {
    this.title = title;
  }

  /** Null for any other kind. */
  public static @Nullable Kind named(String title) {
    for (Kind kind : values()) {
      if (kind.title.equals(title)) {
        return kind;
      }
    }
    return null;
  }

  /** The name in routes, such as {@code deviceclasses}. */
  public String plural() {
    return title.toLowerCase(Locale.ROOT) + (title.endsWith("s") ? "es" : "s");
  }

  public boolean isNamespaced() {
    return this == CLAIM_TEMPLATE
        || this == RESOURCE_QUOTA
        || this == LIMIT_RANGE
        || this == POD_GROUP
        || this == DISRUPTION_BUDGET
        || this == VOLUME_CLAIM;
  }

  @Override
  public String toString() {
    return title;
  }
}
