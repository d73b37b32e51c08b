package dev.shareledger.domain.allocation;

import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rules of allocation, written the slow and plain way: every order of devices on every node,
 * with no index and no shortcut. It shares no logic with the allocator.
 */
final class BruteForce {
  /** A device given to a request. The device is named {@code driver/pool/name}. */
  record Holding(String request, String device, boolean shared, Map<String, Quantity> granted) {}

  /** The reason is null for a grant. */
  record Verdict(String reason, String node, List<Holding> holdings) {}

  private record Candidate(String id, String driver, Device device) {}

  private static final class SelectorFailed extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final ClusterImage image;
  private final ClaimSpec spec;
  private final List<Holding> held = new ArrayList<>();
  private final List<DeviceRequest> wanted = new ArrayList<>();
  private final List<Holding> taken = new ArrayList<>();
  private final List<Candidate> chosen = new ArrayList<>();

  BruteForce(ClusterImage image, ClaimSpec spec) {
    this.image = image;
    this.spec = spec;
    image.claims().stream()
        .flatMap(claim -> claim.shares().stream())
        .forEach(s -> held.add(new Holding("", s.deviceId().toString(), s.shared(), s.granted())));
    spec.requests().forEach(each -> wanted.addAll(Collections.nCopies((int) each.count(), each)));
  }

  Verdict decide(String pinned) {
    List<String> nodes =
        all(Node.class)
            .filter(node -> !node.unschedulable())
            .map(Node::name)
            .filter(name -> pinned == null || pinned.equals(name))
            .sorted()
            .toList();
    if (pinned != null && nodes.isEmpty()) {
      return refused("NoFit");
    }
    if (wanted.stream().anyMatch(request -> classOf(request) == null)) {
      return refused("DeviceClassNotFound");
    }
    try {
      for (String node : nodes) {
        if (complete(devicesOn(node))) {
          return new Verdict(null, node, taken);
        }
      }
      return refused("NoFit");
    } catch (SelectorFailed e) {
      return refused("SelectorError");
    }
  }

  static Verdict refused(String reason) {
    return new Verdict(reason, null, List.of());
  }

  private List<Candidate> devicesOn(String node) {
    return all(ResourceSlice.class)
        .filter(slice -> slice.nodeName().equals(node) && isServed(slice))
        .sorted(
            Comparator.comparing(ResourceSlice::driver)
                .thenComparing(slice -> slice.pool().name())
                .thenComparing(ResourceSlice::name))
        .flatMap(
            slice ->
                slice.devices().stream()
                    .map(
                        device ->
                            new Candidate(
                                String.join(
                                    "/", slice.driver(), slice.pool().name(), device.name()),
                                slice.driver(),
                                device)))
        .toList();
  }

  private boolean isServed(ResourceSlice slice) {
    List<ResourceSlice> current =
        all(ResourceSlice.class)
            .filter(other -> other.driver().equals(slice.driver()))
            .filter(other -> other.pool().name().equals(slice.pool().name()))
            .filter(other -> other.pool().generation() >= slice.pool().generation())
            .toList();
    List<String> names =
        current.stream().flatMap(each -> each.devices().stream()).map(Device::name).toList();
    return current.stream().allMatch(other -> other.pool().equals(slice.pool()))
        && current.size() == slice.pool().resourceSliceCount()
        && names.stream().distinct().count() == names.size();
  }

  private boolean complete(List<Candidate> devices) {
    if (taken.size() == wanted.size()) {
      return true;
    }
    for (Candidate candidate : devices) {
      Holding holding = offer(wanted.get(taken.size()), candidate);
      if (holding != null) {
        taken.add(holding);
        chosen.add(candidate);
        if (spec.constraints().stream().allMatch(this::holds) && complete(devices)) {
          return true;
        }
        taken.remove(taken.size() - 1);
        chosen.remove(chosen.size() - 1);
      }
    }
    return false;
  }

  private Holding offer(DeviceRequest request, Candidate candidate) {
    boolean shareable = candidate.device().allowMultipleAllocations();
    List<Holding> others =
        Stream.concat(held.stream(), taken.stream())
            .filter(holding -> holding.device().equals(candidate.id()))
            .toList();
    for (Holding other : others) {
      if (!shareable || !other.shared() || other.request().equals(request.name())) {
        return null;
      }
    }
    Map<String, Quantity> asked = qualified(candidate, request.capacity());
    if (!isSelected(request, candidate)
        || !qualified(candidate, candidate.device().capacity())
            .keySet()
            .containsAll(asked.keySet())) {
      return null;
    }
    Map<String, Quantity> granted = new TreeMap<>();
    for (Map.Entry<String, Capacity> entry : candidate.device().capacity().entrySet()) {
      String name = qualified(candidate, entry.getKey());
      Quantity total = entry.getValue().value();
      Quantity charge = charge(entry.getValue(), asked.get(name));
      if (charge == null) {
        return null;
      }
      BigDecimal sum = charge.value();
      for (Holding other : others) {
        sum =
            sum.add(
                qualified(candidate, other.granted()).getOrDefault(name, Quantity.ZERO).value());
      }
      if (sum.compareTo(total.value()) > 0) {
        return null;
      }
      granted.put(entry.getKey(), shareable ? charge : total);
    }
    return new Holding(request.name(), candidate.id(), shareable, granted);
  }

  private static Quantity charge(Capacity capacity, Quantity asked) {
    RequestPolicy policy = capacity.requestPolicy();
    if (asked == null) {
      return policy == null || policy.defaultAmount() == null
          ? capacity.value()
          : policy.defaultAmount();
    }
    if (policy != null && !policy.validValues().isEmpty()) {
      return policy.validValues().stream()
          .filter(size -> size.compareTo(asked) >= 0)
          .min(Comparator.naturalOrder())
          .orElse(null);
    }
    if (policy == null || policy.validRange() == null) {
      return asked;
    }
    RequestPolicy.Range range = policy.validRange();
    Quantity size = range.min();
    while (size.compareTo(asked) < 0) {
      size = range.step() == null ? asked : size.plus(range.step());
    }
    return range.max() != null && size.compareTo(range.max()) > 0 ? null : size;
  }

  private boolean isSelected(DeviceRequest request, Candidate candidate) {
    List<String> selectors = new ArrayList<>(classOf(request).selectors());
    selectors.addAll(request.selectors());
    for (String selector : selectors) {
      SelectorEngine.Verdict verdict =
          new FakeSelectors().evaluate(selector, candidate.driver(), candidate.device());
      if (verdict.error() != null) {
        throw new SelectorFailed();
      }
      if (!verdict.matches()) {
        return false;
      }
    }
    return true;
  }

  private boolean holds(Constraint constraint) {
    List<Attribute> values = new ArrayList<>();
    for (int i = 0; i < taken.size(); i++) {
      if (constraint.requests().isEmpty()
          || constraint.requests().contains(taken.get(i).request())) {
        Candidate candidate = chosen.get(i);
        values.add(
            qualified(candidate, candidate.device().attributes()).get(constraint.attribute()));
      }
    }
    long different = values.stream().distinct().count();
    return !values.contains(null)
        && (constraint.type() == Constraint.Type.MATCH
            ? different <= 1
            : different == values.size());
  }

  private static <V> Map<String, V> qualified(Candidate candidate, Map<String, V> values) {
    Map<String, V> renamed = new HashMap<>();
    values.forEach((name, value) -> renamed.put(qualified(candidate, name), value));
    return renamed;
  }

  private static String qualified(Candidate candidate, String name) {
    return name.contains("/") ? name : candidate.driver() + "/" + name;
  }

  private DeviceClass classOf(DeviceRequest request) {
    return all(DeviceClass.class)
        .filter(each -> each.name().equals(request.deviceClassName()))
        .findAny()
        .orElse(null);
  }

  private <T> Stream<T> all(Class<T> kind) {
    return image.objects().stream().map(Stored::object).filter(kind::isInstance).map(kind::cast);
  }
}
