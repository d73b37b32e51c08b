package dev.shareledger.domain.event;

import org.jspecify.annotations.Nullable;

/** A fact with its whole outcome, so that applying it consults no policy. */
public sealed interface Event
    permits ClusterCreated,
        ObjectApplied,
        ObjectDeleted,
        DeletionRefused,
        ShareAllocated,
        ClaimRefused,
        ClaimApplied,
        ClaimQueued,
        ClaimEarmarked,
        ClaimWithdrawn,
        ClusterConfigured,
        GrantsFrozen,
        GrantsThawed,
        OperatorActed,
        OriginChanged,
        AllocationEvent,
        ResizeRefused,
        NodeChanged,
        OrphanReported,
        ReclaimingSet,
        PodChanged,
        PodRefused,
        NominationRefused,
        VolumeEvent,
        RolloutStarted,
        RolloutChanged,
        MirrorEvent {
  /** The one tenant that it belongs to; null if it belongs to the cluster. */
  @Nullable String tenant();

  /** The path of what it is about, below its cluster; null if that is the cluster itself. */
  @Nullable String subject();
}
