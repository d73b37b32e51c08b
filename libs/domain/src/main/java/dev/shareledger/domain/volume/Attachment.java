package dev.shareledger.domain.volume;

import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.Locale;

/**
 * A volume that holds one of its node's slots.
 *
 * @param volume as it was asked for: a PersistentVolume's name, or a handle
 * @param confirmed whether its driver has reported it attached
 */
public record Attachment(
    String node,
    String driver,
    String volume,
    String handle,
    Instant since,
    @Sparse boolean confirmed) {
  /** Why attaching failed. */
  public enum Failure {
    CAPACITY,
    PERMISSION,
    TOPOLOGY,
    NETWORK;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Attachment asConfirmed() {
    return new Attachment(node, driver, volume, handle, since, true);
  }
}
