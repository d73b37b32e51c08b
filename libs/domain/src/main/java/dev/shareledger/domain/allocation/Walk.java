package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.request.ClaimSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Lists nodes where a claim fits. A node on which a selector fails is passed over. */
final class Walk {
  private final DeviceIndex index;
  private final Survey survey;
  private final Budget budget;
  private boolean undecided;

  Walk(DeviceIndex index, Survey survey, Budget budget) {
    this.index = index;
    this.survey = survey;
    this.budget = budget;
  }

  /** Whether a search has run out of steps, so that finding nothing proves nothing. */
  boolean isUndecided() {
    return undecided;
  }

  /** The first few from a key on, with the preferred devices tried first on each. */
  List<ClusterSearch.Found> find(
      ClaimSpec claim, Scope scope, String from, int most, Predicate<Pick> preferred) {
    List<ClusterSearch.Found> finds = new ArrayList<>();
    Survey.Result surveyed = survey.of(List.of(claim), scope);
    Demand demand = surveyed.demand();
    if (demand == null) {
      undecided |= requireNonNull(surveyed.denied()).isUndecided();
      return finds;
    }
    Candidates candidates = new Candidates(demand, index.caches().orderOf(scope.order()));
    String key = candidates.within(Integer.MAX_VALUE, from, Integer.MAX_VALUE);
    while (key != null && finds.size() < most && budget.canSearch()) {
      String node = candidates.nodeOf(key);
      NodeSearch search = new NodeSearch(node, demand, index.supply(), budget.stepsForANode());
      NodeSearch.Result result = search.preferring(preferred).run();
      budget.payForANode(search.steps());
      undecided |= result instanceof NodeSearch.OutOfSteps;
      if (result instanceof NodeSearch.Found found) {
        finds.add(new ClusterSearch.Found(node, found.picks()));
      }
      key = candidates.within(Integer.MAX_VALUE, key + '\0', Integer.MAX_VALUE);
    }
    undecided |= key != null && finds.size() < most;
    return finds;
  }
}
