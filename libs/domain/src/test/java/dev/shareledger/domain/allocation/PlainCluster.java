package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a cluster offers and holds, worked out from its image the slow and plain way. It shares no
 * logic with the allocator.
 */
final class PlainCluster {
  /** A device of a pool's newest generation. Its id is {@code driver/pool/name}. */
  record Candidate(String id, ResourceSlice slice, Device device) {
    String driver() {
      return slice.driver();
    }

    String pool() {
      return slice.driver() + "/" + slice.pool().name();
    }

    String qualified(String name) {
      return name.contains("/") ? name : driver() + "/" + name;
    }

    <V> Map<String, V> qualified(Map<String, V> values) {
      Map<String, V> renamed = new HashMap<>();
      values.forEach((name, value) -> renamed.put(qualified(name), value));
      return renamed;
    }
  }

  /** What is taken of a device, by a share or an earmark. */
  record Use(
      String device, boolean shared, Map<String, Quantity> amounts, List<CounterSet> counters) {}

  private final ClusterImage image;
  private final List<ResourceSlice> newest;
  private final List<Candidate> devices;
  private final List<Use> uses = new ArrayList<>();

  PlainCluster(ClusterImage image) {
    this.image = image;
    newest =
        all(ResourceSlice.class)
            .filter(
                slice ->
                    all(ResourceSlice.class)
                        .noneMatch(
                            other ->
                                samePool(slice, other)
                                    && other.pool().generation() > slice.pool().generation()))
            .toList();
    devices =
        newest.stream()
            .sorted(
                Comparator.comparing(
                        (ResourceSlice slice) ->
                            poolOf(slice)
                                .flatMap(each -> each.devices().stream())
                                .anyMatch(device -> device.bindingConditions() != null))
                    .thenComparing(ResourceSlice::driver)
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
                                    slice,
                                    device)))
            .toList();
    image.claims().forEach(claim -> claim.charged().forEach(this::hold));
  }

  void hold(Share share) {
    if (!share.adminAccess()) {
      uses.add(
          new Use(share.deviceId().toString(), share.shared(), share.granted(), share.counters()));
    }
  }

  /** Counts the earmarks of the claims that go before one of this rank. */
  PlainCluster behind(int priority, long position) {
    for (PendingClaim pending : image.pending()) {
      Ticket ticket = pending.ticket();
      if (pending.earmark() != null
          && (ticket.priority() > priority
              || (ticket.priority() == priority && ticket.position() < position))) {
        pending
            .earmark()
            .parts()
            .forEach(
                part ->
                    uses.add(
                        new Use(
                            part.deviceId().toString(), part.shared(), part.amounts(), List.of())));
      }
    }
    return this;
  }

  List<Use> usesOf(String device) {
    return uses.stream().filter(use -> use.device().equals(device)).toList();
  }

  /** The nodes that take claims, in the order that they are preferred. */
  List<Node> nodes(List<ClaimSpec> claims) {
    String choice =
        claims.stream()
            .flatMap(claim -> claim.requests().stream())
            .map(request -> classOf(request.deviceClassName()))
            .filter(each -> each != null && each.nodeChoice() != null)
            .map(each -> each.nodeChoice().toString())
            .findFirst()
            .orElse(image.info().settings().getOrDefault("nodeChoice", "first"));
    int sign = Map.of("first", 0, "pack", -1, "spread", 1).get(choice);
    return all(Node.class)
        .filter(node -> !node.unschedulable())
        .sorted(
            Comparator.comparingLong((Node node) -> sign * load(node)).thenComparing(Node::name))
        .toList();
  }

  private long load(Node node) {
    Set<String> seen = new HashSet<>();
    List<Candidate> own =
        devices.stream()
            .filter(each -> seen.add(each.id()))
            .filter(each -> node.name().equals(reachOf(each).nodeName()))
            .toList();
    long sum = 0;
    for (Candidate each : own) {
      List<Share> shares =
          image.claims().stream()
              .flatMap(claim -> claim.charged().stream())
              .filter(
                  share -> !share.adminAccess() && share.deviceId().toString().equals(each.id()))
              .toList();
      long fullest = shares.stream().anyMatch(share -> !share.shared()) ? 1_000_000 : 0;
      for (Map.Entry<String, Capacity> capacity :
          each.qualified(each.device().capacity()).entrySet()) {
        BigDecimal used =
            shares.stream()
                .map(
                    share ->
                        each.qualified(share.granted())
                            .getOrDefault(capacity.getKey(), Quantity.ZERO)
                            .value())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        fullest =
            Math.max(
                fullest,
                Math.min(
                    1_000_000,
                    used.movePointRight(6)
                        .divide(capacity.getValue().value().value(), 0, RoundingMode.UP)
                        .longValue()));
      }
      sum += fullest;
    }
    return own.isEmpty() ? 0 : sum / own.size();
  }

  private static Reach reachOf(Candidate candidate) {
    return candidate.device().reach() == null
        ? candidate.slice().reach()
        : candidate.device().reach();
  }

  List<Candidate> devicesOn(Node node) {
    return devices.stream()
        .filter(
            each -> isServed(each.slice()) && reachOf(each).includes(node.name(), node.labels()))
        .toList();
  }

  long deviceCount() {
    return devices.stream().map(Candidate::id).distinct().count();
  }

  boolean reachesUnservedPool(Node node) {
    return Stream.concat(
            newest.stream()
                .filter(
                    slice ->
                        slice.reach() != null
                            && slice.reach().includes(node.name(), node.labels())),
            devices.stream()
                .filter(each -> reachOf(each).includes(node.name(), node.labels()))
                .map(Candidate::slice))
        .anyMatch(slice -> !isServed(slice));
  }

  private boolean isServed(ResourceSlice slice) {
    List<ResourceSlice> pool = poolOf(slice).toList();
    List<Device> listed = pool.stream().flatMap(each -> each.devices().stream()).toList();
    List<CounterSet> sets = pool.stream().flatMap(each -> each.sharedCounters().stream()).toList();
    return pool.stream().allMatch(each -> each.pool().resourceSliceCount() == pool.size())
        && listed.stream().map(Device::name).distinct().count() == listed.size()
        && sets.stream().map(CounterSet::name).distinct().count() == sets.size()
        && listed.stream()
            .flatMap(device -> device.consumesCounters().stream())
            .allMatch(
                wanted ->
                    sets.stream()
                        .anyMatch(
                            set ->
                                set.name().equals(wanted.name())
                                    && set.counters()
                                        .keySet()
                                        .containsAll(wanted.counters().keySet())));
  }

  private Stream<ResourceSlice> poolOf(ResourceSlice slice) {
    return newest.stream().filter(other -> samePool(slice, other));
  }

  private static boolean samePool(ResourceSlice one, ResourceSlice other) {
    return one.driver().equals(other.driver()) && one.pool().name().equals(other.pool().name());
  }

  /**
   * A counter's total, less what each device in use takes: the most that its slice or any of its
   * shares says.
   */
  BigDecimal counterLeft(Candidate of, String set, String counter) {
    BigDecimal left =
        amountIn(
            poolOf(of.slice()).flatMap(slice -> slice.sharedCounters().stream()), set, counter);
    for (String device :
        uses.stream()
            .map(Use::device)
            .filter(id -> id.startsWith(of.pool() + "/"))
            .distinct()
            .toList()) {
      Stream<CounterSet> now =
          devices.stream()
              .filter(each -> each.id().equals(device))
              .flatMap(each -> each.device().consumesCounters().stream());
      left =
          left.subtract(
              amountIn(
                  Stream.concat(
                      now, usesOf(device).stream().flatMap(use -> use.counters().stream())),
                  set,
                  counter));
    }
    return left;
  }

  static BigDecimal amountIn(Stream<CounterSet> sets, String set, String counter) {
    return sets.filter(each -> each.name().equals(set))
        .map(each -> each.counters().getOrDefault(counter, Quantity.ZERO).value())
        .reduce(BigDecimal.ZERO, BigDecimal::max);
  }

  /** A capacity's value, less the largest reserve. */
  Quantity totalOf(Candidate candidate, String name) {
    Quantity value = candidate.device().capacity().get(name).value();
    Quantity reserve =
        all(DeviceClass.class)
            .filter(each -> passes(each.selectors(), candidate))
            .map(
                each ->
                    candidate
                        .qualified(each.reserve())
                        .getOrDefault(candidate.qualified(name), Quantity.ZERO))
            .reduce(Quantity.ZERO, Quantity::max);
    return value.minus(reserve).max(Quantity.ZERO);
  }

  List<Taint> taintsOf(Candidate candidate) {
    List<Taint> taints = new ArrayList<>(candidate.device().taints());
    all(DeviceTaintRule.class)
        .filter(rule -> picks(rule.deviceSelector(), candidate))
        .forEach(rule -> taints.add(rule.taint()));
    return taints;
  }

  private boolean picks(DeviceTaintRule.Selector selector, Candidate candidate) {
    if (selector == null) {
      return false;
    }
    DeviceClass named =
        selector.deviceClassName() == null ? null : classOf(selector.deviceClassName());
    return (selector.driver() == null || selector.driver().equals(candidate.driver()))
        && (selector.pool() == null || selector.pool().equals(candidate.slice().pool().name()))
        && (selector.device() == null || selector.device().equals(candidate.device().name()))
        && (selector.deviceClassName() == null
            || (named != null && passes(named.selectors(), candidate)))
        && passes(selector.selectors(), candidate);
  }

  private static boolean passes(List<String> selectors, Candidate candidate) {
    return selectors.stream()
        .allMatch(
            selector ->
                new FakeSelectors()
                    .evaluate(selector, candidate.driver(), candidate.device())
                    .matches());
  }

  DeviceClass classOf(String name) {
    return all(DeviceClass.class).filter(each -> each.name().equals(name)).findAny().orElse(null);
  }

  private <T> Stream<T> all(Class<T> kind) {
    return image.objects().stream().map(Stored::object).filter(kind::isInstance).map(kind::cast);
  }
}
