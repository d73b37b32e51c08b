package dev.shareledger.domain.workload;

import dev.shareledger.domain.device.VolumeId;
import org.jspecify.annotations.Nullable;

/**
 * A volume of a pod that may take a slot of its node. It has a claim or a source, or is ephemeral.
 *
 * @param storageClassName of an ephemeral one; null for the default class
 */
public record PodVolume(
    String name,
    @Nullable String claimName,
    @Nullable VolumeId source,
    @Nullable String storageClassName) {
  /** The name of its PersistentVolumeClaim, which an ephemeral one takes from its pod. */
  public String claimOf(String pod) {
    return claimName != null ? claimName : pod + "-" + name;
  }
}
