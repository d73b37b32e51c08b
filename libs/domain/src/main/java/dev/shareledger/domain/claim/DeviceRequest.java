package dev.shareledger.domain.claim;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;

/**
 * A request for an exact number of different devices of one class.
 *
 * @param selectors CEL expressions, all of which a device must pass
 * @param capacity the amounts wanted of each device, none negative
 */
public record DeviceRequest(
    String name,
    String deviceClassName,
    List<String> selectors,
    long count,
    Map<String, Quantity> capacity) {
  public DeviceRequest {
    selectors = List.copyOf(selectors);
    capacity = Sorted.copyOf(capacity);
  }
}
