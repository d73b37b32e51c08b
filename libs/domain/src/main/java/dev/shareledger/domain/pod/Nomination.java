package dev.shareledger.domain.pod;

import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node that a waiting pod tries first, and where room is kept for it. It grants nothing.
 *
 * @param outside null if it is the ledger's own, by preemption
 * @param position of the event that made it
 * @param streak how many of the pod's nominations came in quick succession before it
 * @param room null while the node could not take the pod even if it were empty, and once it has
 *     ended
 * @param victims empty once it has ended
 */
public record Nomination(
    String node,
    String decisionId,
    @Nullable Outside outside,
    Instant at,
    long position,
    Instant until,
    @Sparse int streak,
    @Nullable Room room,
    @Sparse List<Victim> victims,
    @Nullable End end) {
  /** The label of a Namespace or a PriorityClass that switches outside nominations on or off. */
  public static final String LABEL = "shareledger.dev/nominations";

  /** Who nominated, as verified, and their own word on why. */
  public record Outside(String actor, @Nullable String reason, @Nullable String algorithmVersion) {}

  /** What is kept from pods of equal or lower priority. */
  public record Room(
      Map<String, Quantity> resources,
      @Sparse List<Earmark.Part> devices,
      @Sparse List<Mount> mounts) {
    public Room {
      resources = Sorted.copyOf(resources);
      devices = List.copyOf(devices);
      mounts = List.copyOf(mounts);
    }
  }

  /**
   * A pod that has to go.
   *
   * @param name null if it is another tenant's
   * @param placedAt the position of the event that placed it
   */
  public record Victim(
      String uid,
      @Nullable String name,
      long placedAt,
      int priority,
      @Sparse boolean violatesBudget) {
    /** By its placement, since users choose UIDs and two pods may have the same. */
    public boolean refersTo(Pod pod) {
      Berth berth = pod.berth();
      return berth != null && berth.position() == placedAt;
    }
  }

  /** Why it stands no more. */
  public enum Cause {
    BOUND_THERE,
    BOUND_ELSEWHERE,
    EXPIRED,
    WITHDRAWN,
    REPLACED,
    DISPLACED,
    STALE;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /**
   * How it ended.
   *
   * @param obstacle one of a few fixed phrases for why the node did not take the pod, if that is
   *     known
   */
  public record End(Cause cause, @Nullable String obstacle, @Nullable String detail, Instant at) {
    /** The obstacle of one that somebody else has replaced. */
    public static final String RIVAL = "another nominator";
  }

  public Nomination {
    victims = List.copyOf(victims);
  }

  public boolean stands() {
    return end == null;
  }

  public boolean evicts(Pod pod) {
    return victims.stream().anyMatch(victim -> victim.refersTo(pod));
  }

  public Nomination keeping(Room kept) {
    return new Nomination(
        node, decisionId, outside, at, position, until, streak, kept, victims, null);
  }

  public Nomination ended(End how) {
    return new Nomination(
        node, decisionId, outside, at, position, until, streak, null, List.of(), how);
  }
}
