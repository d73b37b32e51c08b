package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Places several claims, each on any node. It takes them one after another. If an early one has
 * then taken what a later one needs, it searches the ways to deal them out among the nodes. It is
 * run once.
 */
final class Packer {
  private static final int TRIES = 2_000;

  private final List<ClaimSpec> claims;
  private final Allocator allocator;
  private final Map<ClaimSpec, List<Integer>> alike = new LinkedHashMap<>();
  private final Map<ClaimSpec, List<String>> nodesBySpec = new HashMap<>();
  private final Map<String, List<Integer>> dealt = new TreeMap<>();
  private final SortedMap<Integer, Placement.Grant> grants = new TreeMap<>();
  private int tries = TRIES;
  private boolean undecided;

  Packer(List<ClaimSpec> claims, Allocator allocator) {
    this.claims = claims;
    this.allocator = allocator;
  }

  Placement run() {
    Placement.Denied denied = inTurn();
    if (denied == null) {
      return new Placement.Granted(List.copyOf(grants.values()));
    }
    allocator.retract();
    if (denied.claim() == 0 || denied.refusal().reason() != Reason.NO_FIT) {
      return denied;
    }
    if (allocator.place(List.of(claims.get(denied.claim())), null)
        instanceof Placement.Denied alone) {
      return new Placement.Denied(denied.claim(), alone.refusal(), alone.holders());
    }
    if (search()) {
      return new Placement.Granted(List.copyOf(grants.values()));
    }
    return new Placement.Denied(
        denied.claim(), Refusals.besideOthers(denied.refusal(), undecided), denied.holders());
  }

  private Placement.@Nullable Denied inTurn() {
    for (int claim = 0; claim < claims.size(); claim++) {
      Placement placement = allocator.place(List.of(claims.get(claim)), null);
      if (placement instanceof Placement.Denied denied) {
        return new Placement.Denied(claim, denied.refusal(), denied.holders());
      }
      keep(List.of(claim), (Placement.Granted) placement);
    }
    return null;
  }

  private void keep(List<Integer> indexes, Placement.Granted granted) {
    for (int i = 0; i < indexes.size(); i++) {
      grants.put(indexes.get(i), granted.grants().get(i));
      allocator.assume(granted.grants().get(i).shares());
    }
  }

  private boolean search() {
    for (int claim = 0; claim < claims.size(); claim++) {
      if (claims.get(claim).requests().isEmpty()) {
        grants.put(claim, new Placement.Grant(null, List.of(), null, List.of()));
      } else {
        alike.computeIfAbsent(claims.get(claim), unused -> new ArrayList<>()).add(claim);
      }
    }
    if (alike.size() == 1
        && isOneDevice(alike.keySet().iterator().next())
        && grants.values().stream()
            .flatMap(grant -> grant.shares().stream())
            .allMatch(share -> share.counters().isEmpty())) {
      // Then no choice could have taken more from the others than any other choice.
      return false;
    }
    for (Map.Entry<ClaimSpec, List<Integer>> each : alike.entrySet()) {
      // With a node for every claim, one is always left, so more need not be known.
      Walk walk = allocator.walk();
      Scope scope = new Scope(null, allocator.choiceFor(List.of(each.getKey())), View.NOW);
      List<String> nodes =
          walk.find(each.getKey(), scope, "", claims.size(), pick -> true).stream()
              .map(ClusterSearch.Found::node)
              .toList();
      nodesBySpec.put(each.getKey(), nodes);
      undecided |= walk.isUndecided();
      if (tooFewPlaces(each.getValue(), nodes)) {
        undecided = walk.isUndecided();
        return false;
      }
    }
    List<Integer> order =
        alike.entrySet().stream()
            .sorted(Comparator.comparingInt(each -> nodesOf(each.getKey()).size()))
            .flatMap(each -> each.getValue().stream())
            .toList();

    return deal(order, 0, 0);
  }

  private static boolean isOneDevice(ClaimSpec claim) {
    return claim.requests().size() == 1
        && claim.requests().get(0).count() == 1
        && !claim.requests().get(0).all();
  }

  private List<String> nodesOf(ClaimSpec claim) {
    return requireNonNull(nodesBySpec.get(claim));
  }

  /**
   * Whether it is certain that the nodes cannot hold so many alike claims, even without the others.
   */
  private boolean tooFewPlaces(List<Integer> copies, List<String> nodes) {
    int places = nodes.size();
    for (String node : nodes) {
      for (int together = 2; places < copies.size(); together++, places++) {
        Placement placement = tryOn(node, copies.subList(0, together));
        if (placement == null) {
          return false;
        }
        if (placement instanceof Placement.Denied) {
          break;
        }
      }
    }
    return places < copies.size();
  }

  /** Alike claims take nodes in rising order, so that each way to deal them out is tried once. */
  private boolean deal(List<Integer> order, int next, int firstNode) {
    if (next == order.size()) {
      return settle();
    }
    int claim = order.get(next);
    List<String> nodes = nodesOf(claims.get(claim));
    boolean twinFollows =
        next + 1 < order.size() && claims.get(order.get(next + 1)).equals(claims.get(claim));
    for (int i = firstNode; i < nodes.size(); i++) {
      if (tries <= 0) {
        undecided = true;
        return false;
      }
      List<Integer> there = dealt.computeIfAbsent(nodes.get(i), unused -> new ArrayList<>());
      there.add(claim);
      if (tryOn(nodes.get(i), there) instanceof Placement.Granted
          && deal(order, next + 1, twinFollows ? i : 0)) {
        return true;
      }
      there.remove(there.size() - 1);
    }
    return false;
  }

  /**
   * Each node has been tried on its own, but several may want a device or counter that they share.
   */
  private boolean settle() {
    for (Map.Entry<String, List<Integer>> node : dealt.entrySet()) {
      if (node.getValue().isEmpty()) {
        continue;
      }
      if (!(tryOn(node.getKey(), node.getValue()) instanceof Placement.Granted granted)) {
        allocator.retract();
        undecided = true;
        return false;
      }
      keep(node.getValue(), granted);
    }
    return true;
  }

  /** Null if that cannot be decided. */
  private @Nullable Placement tryOn(String node, List<Integer> indexes) {
    Placement placement =
        tries-- <= 0 || indexes.size() > Command.AllocateClaims.MAX_ON_ONE_NODE
            ? null
            : allocator.tryOn(indexes.stream().map(claims::get).toList(), Set.of(node));
    if (placement == null
        || (placement instanceof Placement.Denied denied && denied.isUndecided())) {
      undecided = true;
      return null;
    }
    return placement;
  }
}
