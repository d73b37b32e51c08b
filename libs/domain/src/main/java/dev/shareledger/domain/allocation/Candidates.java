package dev.shareledger.domain.allocation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks the index which nodes are worth searching. It may name one that is not, but skips none that
 * is.
 */
final class Candidates {
  /** Requests that want the same kind of device, and cannot share one. */
  private record Herd(Prospects prospects, int count) {}

  private final Demand demand;
  private final NodeOrder order;
  private final NavigableSet<String> keys;
  private final List<Herd> herds = new ArrayList<>();

  Candidates(Demand demand, NodeOrder order) {
    this.demand = demand;
    this.order = order;
    Set<String> nodes = demand.scope().nodes();
    this.keys =
        nodes == null
            ? order.keys()
            : nodes.stream()
                .map(order::keyOf)
                .filter(order.keys()::contains)
                .collect(Collectors.toCollection(TreeSet::new));
    if (demand.asks().size() > 1) {
      gatherHerds();
    }
  }

  private void gatherHerds() {
    Map<Prospects, List<Way>> alike = new LinkedHashMap<>();
    for (List<Way> ask : demand.asks()) {
      if (ask.size() == 1) {
        alike.computeIfAbsent(ask.get(0).prospects(), unused -> new ArrayList<>()).add(ask.get(0));
      }
    }
    alike.forEach(
        (prospects, ways) -> {
          if (ways.size() > 1
              && (!(prospects.hasShareable() || demand.mayOverlap()) || demand.keepsApart(ways))) {
            herds.add(new Herd(prospects, ways.stream().mapToInt(Way::count).sum()));
          }
        });
  }

  String nodeOf(String key) {
    return order.nodeOf(key);
  }

  /**
   * One leap forward. No node from this key up to the answer can meet every request. If the answer
   * is the key itself, that node may.
   *
   * @param most so many devices will do, even for a request that asks for more
   */
  @Nullable String leapFrom(String key, int most) {
    String next = key;
    for (int i = 0; next != null && i < herds.size(); i++) {
      next = herds.get(i).prospects().fittingKeyFrom(next, Math.min(most, herds.get(i).count()));
    }
    for (int i = 0; next != null && i < demand.asks().size(); i++) {
      next = firstOf(demand.asks().get(i), next, most);
    }
    return next == null ? null : keys.ceiling(next);
  }

  /** The next node, within so many leaps, that may meet every request. */
  @Nullable String within(int leaps, String key, int most) {
    String from = key;
    for (int i = 0; i < leaps; i++) {
      String next = leapFrom(from, most);
      if (next == null || next.equals(from)) {
        return next;
      }
      from = next;
    }
    return null;
  }

  /** No node from this key up to the answer can take any of these ways. */
  static @Nullable String firstOf(List<Way> ways, String key, int most) {
    String first = null;
    for (Way way : ways) {
      first = Prospects.earlier(first, way.keyFrom(key, most));
    }
    return first;
  }

  /** The next node that may reach a device on which a selector fails. */
  @Nullable String failingFrom(String key) {
    String first = null;
    for (Way way : demand.ways()) {
      first = Prospects.earlier(first, way.prospects().failingKeyFrom(key));
    }
    return first == null ? null : keys.ceiling(first);
  }
}
