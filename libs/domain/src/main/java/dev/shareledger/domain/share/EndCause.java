package dev.shareledger.domain.share;

import dev.shareledger.domain.value.Titled;

/** Why an allocation ended, or why a share is free. */
public enum EndCause {
  DELETED,
  EXPIRED,
  MIGRATED,
  MIGRATION_ABORTED,
  /** The last pod or group that used it has gone. */
  UNRESERVED,
  FAILED,
  BINDING_FAILED,
  EVICTED,
  DRAINED,
  NEVER_ENFORCED,
  NEVER_USED,
  /** The driver said that it has let go. */
  REMOVED,
  FENCED,
  /** Its node's lease and its class's margin have passed. */
  SELF_STOPPED,
  FORCED;

  /** Whether the claim's owner did not ask for it, and must be able to find out. */
  public boolean surprises() {
    return this != DELETED
        && this != EXPIRED
        && this != MIGRATED
        && this != MIGRATION_ABORTED
        && this != UNRESERVED;
  }

  /** Whether the fault was the device's or the node's, so that another might do. */
  public boolean blamesTheDevice() {
    return surprises() && this != NEVER_USED && this != FORCED;
  }

  @Override
  public String toString() {
    return Titled.of(this);
  }
}
