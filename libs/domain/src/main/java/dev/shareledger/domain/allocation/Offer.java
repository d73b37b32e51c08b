package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A device of a pool's newest generation.
 *
 * @param place its index in its pool
 */
record Offer(
    DeviceId id, Device device, Reach reach, String site, long sliceVersion, Pool pool, int place) {
  /** The order in which Kubernetes tries devices. */
  static final Comparator<Offer> ORDER =
      Comparator.comparing((Offer offer) -> offer.pool.hasBindingConditions())
          .thenComparing(offer -> offer.id.driver())
          .thenComparing(offer -> offer.id.pool())
          .thenComparingInt(Offer::place);

  /** Null if it is not one node's own. */
  @Nullable String node() {
    return reach.nodeName();
  }
}
