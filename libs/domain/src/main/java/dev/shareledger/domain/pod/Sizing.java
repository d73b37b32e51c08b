package dev.shareledger.domain.pod;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a pod's sizes stand, apart from those that it desires.
 *
 * @param allocated what its node has been granted; null if that is as desired
 * @param actual what its node has reported; null if that is as allocated
 * @param superseded the most of the targets that the node was given and may still be applying
 * @param saved the values from before the last resize, which a rollback restores
 */
public record Sizing(
    @Nullable Sizes allocated,
    @Nullable Sizes actual,
    @Nullable Sizes superseded,
    @Nullable Sizes saved,
    @Nullable Proposal proposal,
    @Nullable Pending pending,
    @Nullable Progress progress,
    @Nullable Failure failure) {
  public static final Sizing NONE = new Sizing(null, null, null, null, null, null, null, null);

  /**
   * A resize that needs approval. It is not desired yet, and is charged nothing.
   *
   * @param position of the event that proposed it, which an approval may name
   * @param opensAt when the next maintenance window lets it go ahead without one
   */
  public record Proposal(
      Sizes sizes,
      String requester,
      String why,
      long position,
      Instant since,
      @Nullable Instant opensAt,
      Instant until) {}

  /**
   * Kubernetes' {@code PodResizePending}.
   *
   * @param until when a deferred one fails; null for one that is infeasible
   */
  public record Pending(String message, long generation, Instant since, @Nullable Instant until) {
    public String reason() {
      return until == null ? "Infeasible" : "Deferred";
    }
  }

  /**
   * Kubernetes' {@code PodResizeInProgress}.
   *
   * @param restarts the containers that their policy restarts, before which the pod is drained
   * @param until null once it has timed out
   * @param message why it is held back, or the node's word on an error
   * @param meanwhile while it is held back, what the node was told before
   */
  public record Progress(
      Stage stage,
      long generation,
      @Sparse List<String> restarts,
      Instant since,
      @Nullable Instant until,
      @Nullable String message,
      @Nullable Sizes meanwhile) {
    public Progress(
        Stage stage,
        long generation,
        List<String> restarts,
        Instant since,
        @Nullable Instant until,
        @Nullable String message) {
      this(stage, generation, restarts, since, until, message, null);
    }

    public Progress {
      restarts = List.copyOf(restarts);
    }

    public Progress at(Stage other, @Nullable String why) {
      return new Progress(other, generation, restarts, since, until, why);
    }
  }

  /** What a resize in progress waits for. */
  public enum Stage {
    /** A working set is above its new limit, so the node is not told yet. */
    HELD_BACK,
    APPLYING,
    /** The values are set, and restarted containers are not ready yet. */
    AWAITING_READY;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /**
   * Why the last resize did not take effect.
   *
   * @param smaller for want of room, the largest requests of the whole pod that its node has room
   *     for
   * @param nodes for want of room, some nodes that have room for the whole target
   */
  public record Failure(
      Fault fault,
      long generation,
      String message,
      Instant at,
      @Sparse Map<String, Quantity> smaller,
      @Sparse List<String> nodes) {
    public Failure {
      smaller = Sorted.copyOf(smaller);
      nodes = List.copyOf(nodes);
    }

    public static Failure of(Fault fault, long generation, String message, Instant at) {
      return new Failure(fault, generation, message, at, Map.of(), List.of());
    }
  }

  /** Only {@code MISMATCH} blocks further resizes. It is a finding, as is {@code TIMED_OUT}. */
  public enum Fault {
    NO_ROOM,
    WORKING_SET,
    TIMED_OUT,
    MISMATCH,
    NOT_APPROVED,
    NO_LONGER_VALID;

    /** Whether the resize ended before it was ever desired. */
    public boolean isOfProposal() {
      return this == NOT_APPROVED || this == NO_LONGER_VALID;
    }

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public boolean blocked() {
    return failure != null && failure.fault() == Fault.MISMATCH;
  }
}
