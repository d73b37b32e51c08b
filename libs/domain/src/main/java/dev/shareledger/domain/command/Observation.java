package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a mirror saw of one object. It says how the object stands, not what has changed. */
public sealed interface Observation {
  ObjectRef ref();

  /**
   * An object of the inventory.
   *
   * @param lost whether it is a node that Kubernetes has lost touch with
   * @param lostOrBackAt since when it has, or has not
   */
  record OfObject(
      InventoryObject object,
      String uid,
      @Nullable Instant createdAt,
      boolean lost,
      @Nullable Instant lostOrBackAt)
      implements Observation {
    @Override
    public ObjectRef ref() {
      return new ObjectRef(object.kind().toString(), object.key());
    }
  }

  /**
   * A claim.
   *
   * @param claim with its UID
   */
  record OfClaim(
      ClaimDraft claim,
      ClaimManifest.@Nullable Allocation allocation,
      ClaimUsers users,
      @Nullable Instant createdAt,
      @Nullable Instant allocatedAt)
      implements Observation {
    @Override
    public ObjectRef ref() {
      return users.ref();
    }
  }

  /**
   * A pod.
   *
   * @param pod with its UID
   * @param scheduledAt when it was bound, or else found unschedulable
   * @param deletion not yet judged as forced
   */
  record OfPod(
      PodDraft pod,
      Sighting sighting,
      Phase phase,
      @Nullable Instant createdAt,
      @Nullable Instant scheduledAt,
      @Nullable String nominatedNode,
      Pod.@Nullable Deletion deletion,
      ResizeStatus resize)
      implements Observation {
    @Override
    public ObjectRef ref() {
      return ObjectRef.ofPod(pod.namespace(), pod.name());
    }
  }

  /**
   * What a pod's status says of its sizes.
   *
   * @param verdict null if it has no condition about a resize
   * @param since when that condition began
   * @param actual the CPU and memory that its running containers have
   * @param allocated the requests that its kubelet has admitted
   * @param seen whether its kubelet is known to have read this generation
   */
  record ResizeStatus(
      @Nullable Verdict verdict,
      @Nullable Instant since,
      @Nullable String message,
      Sizes actual,
      Sizes allocated,
      long generation,
      boolean seen) {
    /** The kubelet's word. */
    public enum Verdict {
      DEFERRED,
      INFEASIBLE,
      IN_PROGRESS
    }
  }

  /** No object has this name any more. */
  record Gone(ObjectRef ref, KubeTimes times) implements Observation {}

  /** An object that exists, and of which nothing more can be recorded. */
  record Unreadable(ObjectRef ref, String why) implements Observation {}
}
