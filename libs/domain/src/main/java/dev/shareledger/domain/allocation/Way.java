package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import org.jspecify.annotations.Nullable;

/**
 * One way to meet a request: the request itself, or one choice of its prioritized list.
 *
 * @param number counts from 0 over all claims of a search
 * @param claim the index of its claim
 * @param rank its index among its request's choices
 */
record Way(
    int number,
    int claim,
    int rank,
    DeviceRequest request,
    DeviceClass deviceClass,
    long classVersion,
    Prospects prospects) {
  /** The fewest devices that it takes. One past the limit stands for any more. */
  int count() {
    return (int) Math.min(request.count(), ClaimSpec.MAX_RESULTS + 1);
  }

  /**
   * No node from this key up to the answer can meet it, even with its count cut to {@code most}.
   */
  @Nullable String keyFrom(String key, int most) {
    int devices = request.all() ? prospects.fewestOfAll() : count();
    return prospects.fittingKeyFrom(key, Math.min(most, devices));
  }
}
