package dev.shareledger.domain.allocation;

import dev.shareledger.domain.allocation.PlainCluster.Candidate;
import dev.shareledger.domain.allocation.PlainCluster.Use;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The rules of allocation, written the slow and plain way: every choice and every order of devices
 * on every node, with no index and no shortcut. It shares no logic with the allocator.
 */
final class BruteForce {
  /** A device given to a request. */
  record Holding(
      int claim, String request, String device, boolean shared, Map<String, Quantity> granted) {}

  /** The reason is null for a grant. */
  record Verdict(String reason, String node, List<Holding> holdings) {}

  private record Ask(int claim, List<DeviceRequest> choices) {}

  private record Taken(Holding holding, DeviceRequest request, Candidate candidate, boolean paid) {}

  /** Ends the search of a node, or of the cluster. */
  private static final class Abort extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final boolean bySelector;

    Abort(boolean bySelector) {
      super(null, null, false, false);
      this.bySelector = bySelector;
    }
  }

  private final PlainCluster cluster;
  private final List<ClaimSpec> claims;
  private final List<Ask> asks = new ArrayList<>();
  private final List<Taken> taken = new ArrayList<>();
  private List<Candidate> devices;
  private int penalty;

  BruteForce(PlainCluster cluster, List<ClaimSpec> claims) {
    this.cluster = cluster;
    this.claims = claims;
    for (int claim = 0; claim < claims.size(); claim++) {
      Map<String, List<DeviceRequest>> byParent = new LinkedHashMap<>();
      claims
          .get(claim)
          .requests()
          .forEach(
              each ->
                  byParent
                      .computeIfAbsent(each.name().split("/")[0], unused -> new ArrayList<>())
                      .add(each));
      for (List<DeviceRequest> choices : byParent.values()) {
        asks.add(new Ask(claim, choices));
      }
    }
  }

  /**
   * A later node wins only with earlier choices. So those with none left to offer are not looked
   * at.
   */
  Verdict decide(String pinned) {
    List<Node> nodes =
        cluster.nodes(claims).stream()
            .filter(node -> pinned == null || pinned.equals(node.name()))
            .toList();
    if (pinned != null && nodes.isEmpty()) {
      return refused("NoFit");
    }
    if (requests().anyMatch(request -> cluster.classOf(request.deviceClassName()) == null)) {
      return refused("DeviceClassNotFound");
    }
    Verdict best = refused("NoFit");
    int lowest = Integer.MAX_VALUE;
    for (int i = 0; i < nodes.size() && lowest > 0; i++) {
      try {
        if (fitsOn(nodes.get(i)) && penalty < lowest) {
          lowest = penalty;
          best =
              new Verdict(null, nodes.get(i).name(), taken.stream().map(Taken::holding).toList());
        }
      } catch (Abort abort) {
        if (abort.bySelector) {
          return refused("SelectorError");
        }
      }
    }
    return best;
  }

  static Verdict refused(String reason) {
    return new Verdict(reason, null, List.of());
  }

  private Stream<DeviceRequest> requests() {
    return asks.stream().flatMap(ask -> ask.choices().stream());
  }

  private boolean fitsOn(Node node) {
    taken.clear();
    penalty = 0;
    devices = cluster.devicesOn(node);
    if (requests().anyMatch(DeviceRequest::all) && cluster.reachesUnservedPool(node)) {
      return false;
    }
    requests().filter(DeviceRequest::all).forEach(this::meantByAll);
    return meet(0);
  }

  private List<Candidate> meantByAll(DeviceRequest request) {
    return devices.stream()
        .filter(each -> isSelected(request, each) && charges(request, each, List.of()) != null)
        .toList();
  }

  private boolean meet(int index) {
    if (index == asks.size()) {
      return true;
    }
    Ask ask = asks.get(index);
    for (int rank = 0; rank < ask.choices().size(); rank++) {
      DeviceRequest request = ask.choices().get(rank);
      List<Candidate> all = request.all() ? meantByAll(request) : null;
      penalty += rank;
      if (all == null
          ? take(index, request, null, request.count())
          : !all.isEmpty() && take(index, request, all, all.size())) {
        return true;
      }
      penalty -= rank;
    }
    return false;
  }

  private boolean take(int index, DeviceRequest request, List<Candidate> all, long remaining) {
    if (remaining == 0) {
      return meet(index + 1);
    }
    int claim = asks.get(index).claim();
    for (Candidate candidate :
        all == null ? devices : List.of(all.get(all.size() - (int) remaining))) {
      Taken next = offer(claim, request, candidate);
      if (next != null) {
        taken.add(next);
        boolean allowed =
            claims.get(claim).constraints().stream()
                .allMatch(constraint -> holds(claim, constraint));
        if (!allowed && all != null) {
          throw new Abort(false);
        }
        if (allowed && take(index, request, all, remaining - 1)) {
          return true;
        }
        taken.remove(taken.size() - 1);
      }
    }
    return false;
  }

  private Taken offer(int claim, DeviceRequest request, Candidate candidate) {
    boolean shareable = candidate.device().allowMultipleAllocations();
    List<Use> uses = cluster.usesOf(candidate.id());
    List<Taken> own =
        taken.stream().filter(each -> each.candidate().id().equals(candidate.id())).toList();
    if (!request.adminAccess() && uses.stream().anyMatch(use -> !shareable || !use.shared())) {
      return null;
    }
    boolean whole = isWhole(request, candidate);
    if ((whole && !(uses.isEmpty() && own.isEmpty()))
        || (!request.adminAccess()
            && own.stream().anyMatch(each -> isWhole(each.request(), candidate)))) {
      return null;
    }
    for (Taken other : own) {
      boolean sameClaim = other.holding().claim() == claim;
      if (shareable
          ? sameClaim && other.request().equals(request)
          : sameClaim || !(request.adminAccess() || other.request().adminAccess())) {
        return null;
      }
    }
    if (!isSelected(request, candidate) || !tolerates(request, candidate)) {
      return null;
    }
    List<Map<String, Quantity>> others =
        Stream.concat(
                uses.stream().map(Use::amounts), own.stream().map(each -> each.holding().granted()))
            .toList();
    Map<String, Quantity> granted = charges(request, candidate, shareable ? others : List.of());
    boolean pays = !shareable || others.isEmpty();
    if (granted == null || (!(shareable && !own.isEmpty()) && !countersSuffice(candidate, pays))) {
      return null;
    }
    Map<String, Quantity> shown = request.adminAccess() && !shareable ? Map.of() : granted;
    return new Taken(
        new Holding(claim, request.name(), candidate.id(), shareable && !whole, shown),
        request,
        candidate,
        pays);
  }

  private boolean isWhole(DeviceRequest request, Candidate candidate) {
    return candidate.device().allowMultipleAllocations()
        && !request.adminAccess()
        && cluster.classOf(request.deviceClassName()).policyOrNone().sharing() == Sharing.OFF;
  }

  private boolean countersSuffice(Candidate candidate, boolean pays) {
    for (CounterSet set : candidate.device().consumesCounters()) {
      for (Map.Entry<String, Quantity> counter : set.counters().entrySet()) {
        BigDecimal left = cluster.counterLeft(candidate, set.name(), counter.getKey());
        for (Taken other : taken) {
          if (other.paid() && other.candidate().pool().equals(candidate.pool())) {
            left =
                left.subtract(
                    PlainCluster.amountIn(
                        other.candidate().device().consumesCounters().stream(),
                        set.name(),
                        counter.getKey()));
          }
        }
        if (left.compareTo(pays ? counter.getValue().value() : BigDecimal.ZERO) < 0) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean tolerates(DeviceRequest request, Candidate candidate) {
    return cluster.taintsOf(candidate).stream()
        .filter(taint -> !taint.effect().equals("None"))
        .allMatch(
            taint ->
                request.tolerations().stream().anyMatch(toleration -> toleration.tolerates(taint)));
  }

  /** Null if they do not fit on top of the others. */
  private Map<String, Quantity> charges(
      DeviceRequest request, Candidate candidate, List<Map<String, Quantity>> others) {
    Map<String, Quantity> asked = candidate.qualified(request.capacity());
    if (!candidate.qualified(candidate.device().capacity()).keySet().containsAll(asked.keySet())) {
      return null;
    }
    Map<String, Quantity> granted = new TreeMap<>();
    for (Map.Entry<String, Capacity> entry : candidate.device().capacity().entrySet()) {
      String name = candidate.qualified(entry.getKey());
      Quantity total = cluster.totalOf(candidate, entry.getKey());
      boolean whole = isWhole(request, candidate);
      Quantity charge =
          charge(total, whole ? null : entry.getValue().requestPolicy(), asked.get(name));
      if (charge == null
          || others.stream()
              .map(other -> candidate.qualified(other).getOrDefault(name, Quantity.ZERO))
              .reduce(charge, Quantity::plus)
              .exceeds(total)) {
        return null;
      }
      granted.put(
          entry.getKey(), candidate.device().allowMultipleAllocations() && !whole ? charge : total);
    }
    return granted;
  }

  private static Quantity charge(Quantity total, RequestPolicy policy, Quantity asked) {
    if (asked == null) {
      return policy == null || policy.defaultAmount() == null ? total : policy.defaultAmount();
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
    List<String> selectors =
        new ArrayList<>(cluster.classOf(request.deviceClassName()).selectors());
    selectors.addAll(request.selectors());
    for (String selector : selectors) {
      SelectorEngine.Verdict verdict =
          new FakeSelectors().evaluate(selector, candidate.driver(), candidate.device());
      if (verdict.error() != null) {
        throw new Abort(true);
      }
      if (!verdict.matches()) {
        return false;
      }
    }
    return true;
  }

  private boolean holds(int claim, Constraint constraint) {
    List<List<String>> sets = new ArrayList<>();
    for (Taken each : taken) {
      String name = each.request().name();
      if (each.holding().claim() == claim
          && (constraint.requests().isEmpty()
              || constraint.requests().contains(name)
              || constraint.requests().contains(name.split("/")[0]))) {
        Attribute attribute =
            each.candidate()
                .qualified(each.candidate().device().attributes())
                .get(constraint.attribute());
        if (attribute == null) {
          return false;
        }
        sets.add(
            attribute.items().stream().map(item -> attribute.type() + item).distinct().toList());
      }
    }
    List<String> items = sets.stream().flatMap(List::stream).toList();
    return constraint.type() == Constraint.Type.MATCH
        ? sets.isEmpty()
            || items.stream().anyMatch(item -> Collections.frequency(items, item) == sets.size())
        : items.stream().distinct().count() == items.size();
  }
}
