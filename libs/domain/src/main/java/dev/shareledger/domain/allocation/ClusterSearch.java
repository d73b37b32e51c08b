package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.NodeChoice;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches nodes in their order. The first that fits wins, unless a later one fits with earlier
 * choices of prioritized lists. It is run once.
 */
final class ClusterSearch {
  /** How a search ended. */
  sealed interface Result {}

  record Found(String node, List<Pick> picks) implements Result {}

  /**
   * No node will do.
   *
   * @param nearest the one that got furthest, among those that have enough devices
   */
  record NoFit(@Nullable String nearest) implements Result {}

  record Stopped(Placement.Denied denied) implements Result {}

  // Remembering costs a copy of the list of nodes, which only a long search repays.
  private static final int LEAPS_BEFORE_REMEMBERING = 32;
  private static final int MOST_CHOICES = 8;

  private final Demand demand;
  private final DeviceIndex index;
  private final Budget budget;
  private final Candidates candidates;
  private @Nullable Misfits misfits;
  private int leaps;
  private @Nullable Found best;
  private List<Way> better = List.of();
  private Misfits.@Nullable Try nearest;

  private final @Nullable NodeFilter filter;

  ClusterSearch(Demand demand, DeviceIndex index, Budget budget, @Nullable NodeFilter filter) {
    this.filter = filter;
    this.demand = demand;
    this.index = index;
    this.budget = budget;
    this.candidates = new Candidates(demand, index.caches().orderOf(demand.scope().order()));
    recall(false);
  }

  private void recall(boolean begin) {
    if (demand.scope().nodes() == null) {
      misfits = index.caches().misfitsOf(demand, begin);
    }
  }

  Result run() {
    String undecided = null;
    for (String key = next(""); key != null; key = next(key + '\0')) {
      String node = candidates.nodeOf(key);
      if (filter != null && !filter.admits(node)) {
        continue;
      }
      if (!budget.canSearch()) {
        undecided = requireNonNullElse(undecided, node);
        break;
      }
      NodeSearch search = new NodeSearch(node, demand, index.supply(), budget.stepsForANode());
      NodeSearch.Result result = search.run();
      budget.payForANode(search.steps());
      if (result instanceof NodeSearch.Found found) {
        if (isAccepted(node, found.picks())) {
          consider(new Found(node, found.picks()));
        }
        if (best != null && better.isEmpty()) {
          break;
        }
      } else if (result instanceof NodeSearch.SelectorFailed failed) {
        return new Stopped(
            new Placement.Denied(failed.way().claim(), Refusals.selectorError(failed)));
      } else if (result instanceof NodeSearch.NoFit missed) {
        note(new Misfits.Try(key, node, search.mostPlaced()), missed.near(), search.steps());
      } else {
        undecided = requireNonNullElse(undecided, node);
      }
    }
    if (best != null) {
      return best;
    }
    if (undecided != null) {
      return new Stopped(new Placement.Denied(0, Refusals.outOfSteps(undecided)));
    }
    noteNearest(misfits == null ? null : misfits.nearest());
    return new NoFit(nearest == null ? null : nearest.node());
  }

  private @Nullable String next(String from) {
    String key = from;
    while (key != null) {
      if (++leaps == LEAPS_BEFORE_REMEMBERING && misfits == null) {
        recall(true);
      }
      // What the filter skips says nothing of the claims, so it is not remembered.
      key =
          filter != null && demand.scope().order() == NodeChoice.FIRST ? filter.leapFrom(key) : key;
      key = misfits == null || key == null ? key : misfits.untriedFrom(key);
      if (key == null) {
        return null;
      }
      String failing = candidates.failingFrom(key);
      String next = Prospects.earlier(candidates.leapFrom(key, Integer.MAX_VALUE), failing);
      if (!key.equals(next) && misfits != null) {
        misfits.ruleOut(key, next);
      } else if (key.equals(next) && best != null) {
        next = Prospects.earlier(Candidates.firstOf(better, key, Integer.MAX_VALUE), failing);
      }
      if (key.equals(next)) {
        return key;
      }
      key = next;
    }
    return null;
  }

  private boolean isAccepted(String node, List<Pick> picks) {
    return filter == null
        || !(Grants.of(demand.claims(), node, picks, () -> "") instanceof Placement.Granted granted)
        || filter.accepts(node, granted.grants());
  }

  private void consider(Found found) {
    if (best == null || score(found) > score(best)) {
      best = found;
      // A higher score needs an earlier choice for at least one request.
      better = new ArrayList<>();
      for (Way chosen : waysOf(found)) {
        better.addAll(demand.ways().subList(chosen.number() - chosen.rank(), chosen.number()));
      }
    }
  }

  private static List<Way> waysOf(Found found) {
    List<Way> ways = new ArrayList<>();
    for (Pick pick : found.picks()) {
      if (ways.isEmpty() || ways.get(ways.size() - 1).number() != pick.way().number()) {
        ways.add(pick.way());
      }
    }
    return ways;
  }

  private static int score(Found found) {
    return waysOf(found).stream().mapToInt(way -> MOST_CHOICES - way.rank()).sum();
  }

  private void note(Misfits.Try failed, boolean near, long steps) {
    if (near) {
      noteNearest(failed);
    }
    // A node that costs the claim steps must cost them every time, or the answer would depend on
    // the cache.
    if (misfits != null && steps <= Budget.FREE_STEPS_PER_NODE) {
      if (near) {
        misfits.ruleOut(failed);
      } else {
        misfits.ruleOut(failed.key(), failed.key() + '\0');
      }
    }
  }

  private void noteNearest(Misfits.@Nullable Try failed) {
    if (failed != null
        && (nearest == null || Misfits.Try.NEAREST_FIRST.compare(failed, nearest) < 0)) {
      nearest = failed;
    }
  }
}
