package dev.shareledger.domain.request;

import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A request for different devices of one class, or one choice of a prioritized list.
 *
 * @param name {@code <request>/<subrequest>} for a choice
 * @param selectors CEL expressions, all of which a device must pass
 * @param count 1 with {@code all}, which needs at least so many
 * @param capacity the amounts wanted of each device, none negative
 * @param all every matching device that the node reaches
 */
public record DeviceRequest(
    String name,
    String deviceClassName,
    List<String> selectors,
    long count,
    Map<String, Quantity> capacity,
    @Sparse boolean all,
    @Sparse boolean adminAccess,
    @Sparse List<Toleration> tolerations) {

  public DeviceRequest {
    selectors = List.copyOf(selectors);
    capacity = Sorted.copyOf(capacity);
    tolerations = List.copyOf(tolerations);
  }

  public DeviceRequest(
      String name,
      String deviceClassName,
      List<String> selectors,
      long count,
      Map<String, Quantity> capacity) {
    this(name, deviceClassName, selectors, count, capacity, false, false, List.of());
  }

  /** The same request for an exact count, of other amounts. */
  public DeviceRequest sized(long devices, Map<String, Quantity> amounts) {
    return new DeviceRequest(
        name, deviceClassName, selectors, devices, amounts, false, adminAccess, tolerations);
  }

  /** The same request, of other amounts. */
  public DeviceRequest wanting(Map<String, Quantity> amounts) {
    return new DeviceRequest(
        name, deviceClassName, selectors, count, amounts, all, adminAccess, tolerations);
  }

  public DeviceRequest alsoTolerating(Toleration toleration) {
    List<Toleration> more = Stream.concat(tolerations.stream(), Stream.of(toleration)).toList();
    return new DeviceRequest(
        name, deviceClassName, selectors, count, capacity, all, adminAccess, more);
  }

  /** The name of the prioritized list that it is a choice of, or else its own. */
  public String parent() {
    int slash = name.indexOf('/');
    return slash < 0 ? name : name.substring(0, slash);
  }

  /** Whether a constraint's or config's list of requests covers it. An empty one covers all. */
  public boolean amongst(List<String> requests) {
    return requests.isEmpty() || requests.contains(name) || requests.contains(parent());
  }
}
