package dev.shareledger.domain.refusal;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of the devices for one request, or one choice of a prioritized list. It covers the
 * whole cluster, or the pinned node, and leaves the claim's other requests aside. Only the request
 * that the search stopped at counts what those others ruled out, on the node that came nearest.
 *
 * @param wanted null for a request for all devices
 * @param fitting how many devices could serve it
 * @param rejected how many fell at each rule, by the rule's name
 * @param nearest a few of those, nearest first
 * @param largest null if it fits as it is, or if nothing smaller does
 */
public record RequestReport(
    String request,
    String deviceClass,
    @Nullable Long wanted,
    long fitting,
    Map<String, Long> rejected,
    List<NearMiss> nearest,
    @Nullable Largest largest) {

  public RequestReport {
    rejected = Sorted.copyOf(rejected);
    nearest = List.copyOf(nearest);
  }

  /**
   * The largest versions of a request that would fit now: with fewer devices, and with less of
   * each.
   *
   * @param count the most devices at the amounts asked; 0 if not even one
   * @param countNode a node that has them
   * @param capacity the largest amounts at the count asked; empty if none would do
   * @param capacityNode a node that has them
   */
  public record Largest(
      long count,
      @Nullable String countNode,
      Map<String, Quantity> capacity,
      @Nullable String capacityNode) {
    public Largest {
      capacity = Sorted.copyOf(capacity);
    }
  }
}
