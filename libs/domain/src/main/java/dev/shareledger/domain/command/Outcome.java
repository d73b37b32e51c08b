package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a command. */
public sealed interface Outcome {
  static Outcome invalid(String field, String detail) {
    return new Invalid(List.of(new FieldError(field, detail)));
  }

  /** The cluster exists. */
  record ClusterReady(ClusterInfo cluster, boolean created) implements Outcome {}

  /**
   * Every object stands as it was given; one change for each object, each claim and then each pod.
   */
  record Applied(List<Change> changes) implements Outcome {}

  /** What applying did to one object, and its version now. */
  record Change(Result result, long version, @Nullable String warning) {
    public Change(Result result, long version) {
      this(result, version, null);
    }
  }

  /** Prints as kubectl words it. */
  enum Result {
    CREATED,
    CONFIGURED,
    UNCHANGED,
    ADOPTED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The object as it last stood. */
  record Deleted(Stored<?> object) implements Outcome {}

  /** The claim holds its shares: newly, or since an earlier command with the same spec. */
  record Allocated(Claim claim, boolean created) implements Outcome {}

  /** Every claim of the command holds its shares; in the order given. */
  record AllocatedAll(List<Allocated> claims) implements Outcome {}

  /**
   * The claim is kept without shares.
   *
   * @param ahead how many claims are before it in the queue
   * @param why why it does not fit now; null if it is not in the queue, or is about to be granted
   */
  record Waiting(PendingClaim claim, boolean created, int ahead, @Nullable Refused why)
      implements Outcome {}

  /** A claim that had no shares is gone. */
  record Withdrawn(PendingClaim claim) implements Outcome {}

  /**
   * The claim is gone, though its shares may wait for their driver; null if all was gone before.
   */
  record Released(String namespace, String name, @Nullable Claim claim) implements Outcome {}

  /** Each claim of the command is {@link Released} or {@link Withdrawn}; in the order given. */
  record ReleasedAll(List<Outcome> claims) implements Outcome {}

  /** The freeze that now stands, or null if none does. */
  record FreezeSet(@Nullable String namespace, @Nullable Freeze freeze, boolean changed)
      implements Outcome {}

  /**
   * A claim as it stands, which may be as it has ended.
   *
   * @param target the allocation that it is migrating to, if any
   * @param underWay whether what was asked for waits for a driver
   */
  record ClaimStands(Claim claim, @Nullable Claim target, boolean underWay) implements Outcome {}

  /**
   * A share after a report or a forced release.
   *
   * @param life null if the ledger does not have the share
   */
  record ShareStands(String id, @Nullable Life life, boolean changed) implements Outcome {}

  /**
   * A node after a command.
   *
   * @param shares how many its drivers may still hold
   * @param freed the ShareIDs that the command has freed
   */
  record NodeStands(
      String node, @Nullable Watch watch, int shares, List<String> freed, boolean changed)
      implements Outcome {}

  /** Whether lost nodes' shares are freed by the passing of time. */
  record ReclaimingStands(@Nullable Brake brake, boolean changed) implements Outcome {}

  /**
   * A pod as it stands after a command.
   *
   * @param created whether the command made it
   */
  record PodStands(PodView view, boolean created, boolean changed) implements Outcome {}

  /**
   * A pod after a resize, or what was done about one.
   *
   * @param fits whether its node has room for the target now
   * @param restarts the containers that the target restarts
   */
  record PodResized(PodView view, boolean fits, List<String> restarts, boolean changed)
      implements Outcome {}

  /** The pod is gone, as it last stood; null if it was gone before. */
  record PodGone(String namespace, String name, @Nullable Pod pod) implements Outcome {}

  /** A rollout as it stands, or as it last stood if it has been deleted. */
  record RolloutStands(Rollout rollout, boolean created) implements Outcome {}

  /** No nomination of the one that was meant stands any more. */
  record NominationGone(String namespace, String name, boolean changed) implements Outcome {}

  /** One driver's limit on one node, after a report of it. */
  record LimitStands(VolumeView view, boolean changed) implements Outcome {}

  /** The limits that an operator's command was about, and how many of them it has changed. */
  record LimitsSteered(int matched, int changed) implements Outcome {}

  /**
   * A volume after a command.
   *
   * @param attachment null if it holds no slot
   */
  record AttachmentStands(
      String volume, @Nullable Attachment attachment, VolumeLimit limit, boolean changed)
      implements Outcome {}

  /**
   * A feed has begun, or a batch of it is recorded.
   *
   * @param more whether its list has more deletions than one command makes
   */
  record Fed(Feed feed, int events, List<Observation.Unreadable> unreadable, boolean more)
      implements Outcome {}

  /** It does not suit the cluster's mode or feed. Nothing is recorded. */
  record Conflict(String reason, String message) implements Outcome {}

  /** It must come with {@code If-Match}. */
  record Unconditional(String message) implements Outcome {}

  /** It may be sent again after a while. Nothing is recorded. */
  record TooSoon(String message, long seconds) implements Outcome {}

  /** Only the state could tell that the caller may not do this. */
  record Forbidden(String message) implements Outcome {}

  /** The action is in the log. */
  record Recorded() implements Outcome {}

  /**
   * Valid, but not carried out. This is recorded.
   *
   * @param holders the claims that the refusal refers to, by position. They may be any tenant's.
   * @param awaiting the same for the pods whose deferred resizes are in the way
   */
  record Refused(Refusal refusal, Map<Long, Claim> holders, List<Pod> awaiting) implements Outcome {
    public Refused(Refusal refusal, Map<Long, Claim> holders) {
      this(refusal, holders, List.of());
    }

    public Refused(Refusal refusal) {
      this(refusal, Map.of());
    }
  }

  /** There is no such object. */
  record NotFound(String message) implements Outcome {}

  /** A precondition does not hold. */
  record Stale(String message) implements Outcome {}

  /** The input is at odds with what is stored. */
  record Invalid(List<FieldError> errors) implements Outcome {}
}
