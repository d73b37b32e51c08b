package dev.shareledger.domain.allocation;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Claims for one node, prepared once for all of the nodes that they are tried on. */
final class Demand {
  /** A constraint, and the numbers of the ways that it binds. */
  private record Tie(Constraint constraint, BitSet ways) {}

  private final List<ClaimSpec> claims;
  private final List<List<Way>> asks;
  private final List<Way> ways = new ArrayList<>();
  private final List<Tie> ties = new ArrayList<>();
  private final Scope scope;

  /** Takes the ways of each request, with the claims' requests in order. */
  Demand(List<ClaimSpec> claims, List<List<Way>> asks, Scope scope) {
    this.claims = claims;
    this.asks = asks;
    this.scope = scope;
    asks.forEach(ways::addAll);
    for (int claim = 0; claim < claims.size(); claim++) {
      for (Constraint constraint : claims.get(claim).constraints()) {
        BitSet bound = new BitSet();
        for (Way way : ways) {
          bound.set(
              way.number(), way.claim() == claim && way.request().amongst(constraint.requests()));
        }
        ties.add(new Tie(constraint, bound));
      }
    }
  }

  /** Only one way, as another request would have it, under the constraints that bind it. */
  Demand alone(Way way, DeviceRequest request) {
    Prospects prospects =
        request.capacity().equals(way.request().capacity())
            ? way.prospects()
            : new Prospects(request, way.prospects().selection());
    return new Demand(
        List.of(new ClaimSpec(List.of(request), constraintsOn(way))),
        List.of(
            List.of(new Way(0, 0, 0, request, way.deviceClass(), way.classVersion(), prospects))),
        scope);
  }

  List<Constraint> constraintsOn(Way way) {
    return ties.stream().filter(tie -> tie.ways().get(way.number())).map(Tie::constraint).toList();
  }

  List<ClaimSpec> claims() {
    return claims;
  }

  /** For each request, its ways. */
  List<List<Way>> asks() {
    return asks;
  }

  List<Way> ways() {
    return ways;
  }

  Scope scope() {
    return scope;
  }

  /**
   * Whether two requests may have one whole device: admin access does not keep another claim off
   * it.
   */
  boolean mayOverlap() {
    return claims.size() > 1 && ways.stream().anyMatch(way -> way.request().adminAccess());
  }

  /** Whether a constraint keeps all of these ways on different devices. */
  boolean keepsApart(List<Way> some) {
    return ties.stream()
        .anyMatch(
            tie ->
                tie.constraint().type() == Constraint.Type.DISTINCT
                    && some.stream().allMatch(way -> tie.ways().get(way.number())));
  }

  List<Binding> newBindings() {
    List<Binding> bindings = new ArrayList<>(ties.size());
    ties.forEach(tie -> bindings.add(new Binding(tie.constraint(), tie.ways())));
    return bindings;
  }
}
