package dev.shareledger.domain.pod;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pod's place on a node.
 *
 * @param position of the event that placed it, by which other events refer to it
 * @param throughDevices what its devices take of the node's own resources
 * @param extended the extended resources that a claim serves, and that are not charged to the node
 * @param filterMicros how long the search for its node took, as measured then
 */
public record Berth(
    String node,
    Instant at,
    long position,
    @Sparse boolean adopted,
    @Sparse List<Use> claims,
    @Sparse Map<String, Quantity> throughDevices,
    @Sparse List<Extended> extended,
    @Sparse List<Mount> mounts,
    @Sparse long filterMicros) {
  /** What becomes of a claim when its last user has gone. */
  public enum Tenure {
    /** It was allocated by itself, and stays so. */
    POSTED,
    /** It holds nothing again, and is kept. */
    APPLIED,
    /** It is deleted. */
    GENERATED;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /**
   * A claim that the pod uses.
   *
   * @param entry its name among the pod's claims; null for the one that serves extended resources
   * @param group the PodGroup that holds it in the pod's place, if any
   * @param resources what its devices take of the node's own resources
   * @param grant in a mirror, the position at which the claim was allocated
   */
  public record Use(
      @Nullable String entry,
      String claim,
      String uid,
      Tenure tenure,
      @Nullable String group,
      @Sparse Map<String, Quantity> resources,
      @Nullable Long grant) {
    public Use {
      resources = Sorted.copyOf(resources);
    }

    public Use(
        @Nullable String entry,
        String claim,
        String uid,
        Tenure tenure,
        @Nullable String group,
        Map<String, Quantity> resources) {
      this(entry, claim, uid, tenure, group, resources, null);
    }
  }

  /** Which request of the generated claim serves a container's extended resource. */
  public record Extended(String containerName, String resourceName, String requestName) {}

  public Berth {
    claims = List.copyOf(claims);
    throughDevices = Sorted.copyOf(throughDevices);
    extended = List.copyOf(extended);
    mounts = List.copyOf(mounts);
  }

  public Berth with(List<Mount> other) {
    return new Berth(
        node, at, position, adopted, claims, throughDevices, extended, other, filterMicros);
  }
}
