package dev.shareledger.domain.rollout;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The resizing of many pods in turn. Its pods are fixed when it is created.
 *
 * @param version the position of the event that last changed it
 */
public record Rollout(
    String namespace,
    String name,
    String uid,
    RolloutSpec spec,
    String requester,
    Instant createdAt,
    long version,
    Standing standing,
    List<RolloutPod> members) {
  /** Where it stands. */
  public enum State {
    AWAITING_APPROVAL,
    RUNNING,
    PAUSED,
    ROLLING_BACK,
    SUCCEEDED,
    ROLLED_BACK,
    /** It was stopped, and its pods were left as they were. */
    ABORTED,
    /** Some pod could not be given its old sizes back. */
    FAILED;

    public boolean over() {
      return compareTo(SUCCEEDED) >= 0;
    }

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /**
   * All of it that changes, besides its members.
   *
   * @param batch the one in hand
   * @param approved whether its resizes need no approval of their own
   * @param wakeAt the end of a batch's watch or, while it awaits approval, the next maintenance
   *     window
   */
  public record Standing(
      State state,
      @Sparse int batch,
      @Sparse boolean approved,
      @Nullable Instant wakeAt,
      @Nullable String message) {
    public Standing entering(State other, @Nullable String why) {
      return new Standing(other, batch, approved, null, why);
    }
  }

  public Rollout {
    members = List.copyOf(members);
  }

  public String key() {
    return namespace + "/" + name;
  }

  /** Takes the members that have changed. */
  public Rollout changed(Standing other, List<RolloutPod> changes, long position) {
    Map<String, RolloutPod> byPod = new HashMap<>();
    changes.forEach(member -> byPod.put(member.pod(), member));
    return new Rollout(
        namespace,
        name,
        uid,
        spec,
        requester,
        createdAt,
        position,
        other,
        members.stream().map(member -> byPod.getOrDefault(member.pod(), member)).toList());
  }

  /** When something happens to it if nobody acts; null for never. */
  public @Nullable Instant deadline() {
    Instant first = standing.wakeAt();
    for (RolloutPod member : standing.state().over() ? List.<RolloutPod>of() : members) {
      first = Times.earlier(first, member.until());
    }
    return first;
  }
}
