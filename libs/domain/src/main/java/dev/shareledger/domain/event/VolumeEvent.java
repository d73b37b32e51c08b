package dev.shareledger.domain.event;

import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.VolumeLimit;
import org.jspecify.annotations.Nullable;

/** Something about one driver's volumes on one node. It belongs to the cluster. */
public sealed interface VolumeEvent extends Event permits VolumeLimitChanged, AttachmentChanged {
  /** As it stands afterwards. */
  VolumeLimit limit();

  /** Why what was asked was not done; null if it was. */
  @Nullable Refusal refusal();

  /** Whether the ledger holds no such limit afterwards. */
  default boolean forgetsLimit() {
    return this instanceof VolumeLimitChanged changed
        && changed.step() == VolumeLimitChanged.Step.FORGOTTEN;
  }

  @Override
  default @Nullable String tenant() {
    return null;
  }
}
