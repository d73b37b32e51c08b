package dev.shareledger.domain.claim;

import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has become of an allocation since its grant.
 *
 * @param grant the position of the event that made it, by which other events name it
 * @param pinned whether the claim was asked for on its node and no other
 * @param requeues how often the claim has lost its devices and gone back to the queue
 * @param lives by ShareID; a share that is missing is as it was granted
 * @param statuses by ShareID
 */
public record Course(
    long grant,
    @Sparse int priority,
    @Sparse boolean pinned,
    @Sparse int requeues,
    @Nullable Expiry expiry,
    @Nullable Migration migration,
    @Nullable Eviction eviction,
    @Nullable Ending ending,
    @Sparse Map<String, Life> lives,
    @Sparse Map<String, DeviceStatus> statuses) {

  /** The end of a claim's time to live, unless it is renewed. */
  public record Expiry(long ttlSeconds, Instant at) {}

  /**
   * Marks an allocation that is to take another's place once all of it is enforced.
   *
   * @param replaces the other's grant
   */
  public record Migration(long replaces, Instant until) {}

  /**
   * A taint that will end the allocation.
   *
   * @param rule the DeviceTaintRule that it comes from, if any
   */
  public record Eviction(String shareId, String taint, @Nullable String rule, Instant at) {}

  /**
   * The allocation is its claim's no more. Its shares may still be charged.
   *
   * @param keptUntil how long the claim can be read although it holds nothing, so that its owner
   *     learns why
   */
  public record Ending(
      EndCause cause, @Nullable String detail, Instant at, @Nullable Instant keptUntil) {}

  public Course {
    lives = Sorted.copyOf(lives);
    statuses = Sorted.copyOf(statuses);
  }

  public static Course of(long grant) {
    return new Course(grant, 0, false, 0, null, null, null, null, Map.of(), Map.of());
  }

  public Course withExpiry(@Nullable Expiry other) {
    return new Course(
        grant, priority, pinned, requeues, other, migration, eviction, ending, lives, statuses);
  }

  public Course withEviction(@Nullable Eviction other) {
    return new Course(
        grant, priority, pinned, requeues, expiry, migration, other, ending, lives, statuses);
  }

  public Course withEnding(Ending other) {
    return new Course(
        grant, priority, pinned, requeues, null, migration, null, other, lives, statuses);
  }

  public Course withShares(Map<String, Life> otherLives, Map<String, DeviceStatus> otherStatuses) {
    return new Course(
        grant,
        priority,
        pinned,
        requeues,
        expiry,
        migration,
        eviction,
        ending,
        otherLives,
        otherStatuses);
  }

  /** A migration's target, once it has become the claim's own allocation. */
  public Course succeeding(Course old) {
    return new Course(
        grant, priority, old.pinned, requeues, old.expiry, null, eviction, ending, lives, statuses);
  }
}
