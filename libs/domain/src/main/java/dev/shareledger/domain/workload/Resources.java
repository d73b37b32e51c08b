package dev.shareledger.domain.workload;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The requests and limits of a container, or of a whole pod. */
public record Resources(
    @Sparse Map<String, Quantity> requests, @Sparse Map<String, Quantity> limits) {
  public static final String CPU = "cpu";
  public static final String MEMORY = "memory";

  /** Each pod takes one. */
  public static final String PODS = "pods";

  /** All that can be resized, and all that counts for QoS. */
  public static final List<String> COMPUTE = List.of(CPU, MEMORY);

  public static final Resources NONE = new Resources(Map.of(), Map.of());

  public Resources {
    requests = Sorted.copyOf(requests);
    limits = Sorted.copyOf(limits);
  }

  public static boolean isHugePages(String name) {
    return name.startsWith("hugepages-");
  }

  /** Whether it is counted in whole devices, by a device plugin or through a class. */
  public static boolean isExtended(String name) {
    return name.contains("/");
  }

  /** With each missing request at its limit. */
  public Resources defaulted() {
    Map<String, Quantity> all = new HashMap<>(limits);
    all.putAll(requests);
    return new Resources(all, limits);
  }

  public Resources max(Resources other) {
    return new Resources(Sums.max(requests, other.requests), Sums.max(limits, other.limits));
  }

  /** Only the amounts that the other has too. */
  public Resources within(Resources other) {
    Map<String, Quantity> newRequests = new HashMap<>(requests);
    newRequests.keySet().retainAll(other.requests.keySet());
    Map<String, Quantity> newLimits = new HashMap<>(limits);
    newLimits.keySet().retainAll(other.limits.keySet());
    return new Resources(newRequests, newLimits);
  }

  public boolean differsIn(String name, Resources other) {
    return !Objects.equals(requests.get(name), other.requests.get(name))
        || !Objects.equals(limits.get(name), other.limits.get(name));
  }

  /** With the amounts that the other names in the place of its own. */
  public Resources overlaid(Resources other) {
    Map<String, Quantity> newRequests = new HashMap<>(requests);
    newRequests.putAll(other.requests);
    Map<String, Quantity> newLimits = new HashMap<>(limits);
    newLimits.putAll(other.limits);
    return new Resources(newRequests, newLimits);
  }
}
