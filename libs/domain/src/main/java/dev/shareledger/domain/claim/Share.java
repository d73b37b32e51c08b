package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One device, or a part of it, granted to one request.
 *
 * @param deviceUuid the card's own identity, where its driver publishes one
 * @param shared false if the device is held whole
 * @param granted every capacity of the device, under the name that its slice gave it
 * @param policyVersion the position of the slice whose capacities and policies were used
 * @param classVersion the position of the device class that was used
 */
public record Share(
    String id,
    String request,
    String deviceClass,
    String driver,
    String pool,
    String device,
    @Nullable String deviceUuid,
    boolean shared,
    Map<String, Quantity> requested,
    Map<String, Quantity> granted,
    long policyVersion,
    long classVersion) {
  public Share {
    requested = Sorted.copyOf(requested);
    granted = Sorted.copyOf(granted);
  }

  public DeviceId deviceId() {
    return new DeviceId(driver, pool, device);
  }
}
