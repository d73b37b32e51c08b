package dev.shareledger.domain.allocation;

import dev.shareledger.domain.request.Constraint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A claim, prepared once for all of the nodes that it is tried on. */
final class Demand {
  private final List<Prospects> requests;
  private final List<Constraint> constraints;
  private final List<BitSet> boundRequests = new ArrayList<>();

  Demand(List<Prospects> requests, List<Constraint> constraints) {
    this.requests = requests;
    this.constraints = constraints;
    for (Constraint constraint : constraints) {
      BitSet bound = new BitSet();
      for (int request = 0; request < requests.size(); request++) {
        bound.set(request, constraint.binds(requests.get(request).request().name()));
      }
      boundRequests.add(bound);
    }
  }

  List<Prospects> requests() {
    return requests;
  }

  long countOf(int request) {
    return requests.get(request).request().count();
  }

  List<Binding> newBindings() {
    List<Binding> bindings = new ArrayList<>(constraints.size());
    for (int i = 0; i < constraints.size(); i++) {
      bindings.add(new Binding(constraints.get(i), boundRequests.get(i)));
    }
    return bindings;
  }
}
