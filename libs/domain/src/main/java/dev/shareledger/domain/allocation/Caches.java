package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The selections, orders and misfits that have been worked out, each told of what changes. None
 * affects an answer.
 */
final class Caches {
  private record SelectionKey(Criteria criteria, Scope scope) {}

  private record MisfitKey(List<ClaimSpec> claims, List<Criteria> criteria, NodeChoice order) {
    static MisfitKey of(Demand demand) {
      return new MisfitKey(
          demand.claims(),
          demand.ways().stream().map(way -> way.prospects().selection().criteria()).toList(),
          demand.scope().order());
    }
  }

  private static final int MAX_SELECTIONS = 256;
  private static final int MAX_WEIGHT = 500_000;
  private static final int MAX_NARROW = 16;
  private static final int MAX_MISFITS = 32;

  private final Supply supply;
  private final Map<NodeChoice, NodeOrder> orders = new EnumMap<>(NodeChoice.class);
  private final Map<SelectionKey, Selection> selections = leastRecentFirst();
  // Of a few nodes, and kept for one command only, so that they never push out the others.
  private final Map<SelectionKey, Selection> narrow = leastRecentFirst();
  private final Map<MisfitKey, Misfits> misfits = leastRecentFirst();

  Caches(Supply supply) {
    this.supply = supply;
  }

  private static <K, V> Map<K, V> leastRecentFirst() {
    return new LinkedHashMap<>(16, 0.75f, true);
  }

  boolean isEmpty() {
    return orders.isEmpty();
  }

  void forgetAll() {
    orders.clear();
    selections.clear();
    forgetNarrow();
    forgetMisfits();
  }

  void forgetNarrow() {
    narrow.clear();
  }

  void forgetMisfits() {
    misfits.clear();
  }

  void siteChanged(String site) {
    selections.values().forEach(selection -> selection.siteChanged(site));
    if (!Sites.isShared(site)) {
      orders.values().forEach(order -> order.nodeChanged(site));
    }
    reopen(site);
    trim();
    if (orders.values().stream().anyMatch(NodeOrder::isNeglected)) {
      forgetAll();
    }
  }

  void usageChanged(Offer offer) {
    selections.values().forEach(selection -> selection.usageChanged(offer));
    narrow.values().forEach(selection -> selection.usageChanged(offer));
    for (NodeOrder order : orders.values()) {
      if (order.followsLoad() && offer.node() != null) {
        order.nodeChanged(offer.site());
      }
    }
    reopen(offer.site());
  }

  private void reopen(String site) {
    if (Sites.isShared(site)) {
      forgetMisfits();
    } else if (!misfits.isEmpty()) {
      misfits.values().forEach(each -> each.nodeChanged(site));
      misfits.values().removeIf(Misfits::isNeglected);
    }
  }

  NodeOrder orderOf(NodeChoice choice) {
    NodeOrder order = orders.computeIfAbsent(choice, unused -> new NodeOrder(choice, supply));
    order.refresh();
    return order;
  }

  /** The devices that pass the selectors; null if that costs too many steps. */
  @Nullable Selection select(Criteria criteria, Scope scope, SelectorEngine engine, long budget) {
    NodeOrder order = orderOf(scope.order());
    Selection selection =
        (scope.nodes() == null ? selections : narrow)
            .computeIfAbsent(
                new SelectionKey(criteria, scope),
                unused ->
                    new Selection(criteria, sitesOf(scope.nodes()), supply, order, scope.view()));
    boolean withinBudget = selection.refresh(engine, budget);
    trim();
    keepNewest(narrow, MAX_NARROW);
    return withinBudget ? selection : null;
  }

  private Set<String> sitesOf(@Nullable Set<String> nodes) {
    if (nodes == null) {
      return supply.catalog().sites();
    }
    Set<String> sites = new HashSet<>(nodes);
    nodes.forEach(node -> sites.addAll(supply.sharedSitesOf(node)));
    return sites;
  }

  /**
   * What is known of where claims do not fit; null if nothing is, unless that is to {@code begin}
   * now.
   */
  @Nullable Misfits misfitsOf(Demand demand, boolean begin) {
    if (begin) {
      misfits.put(MisfitKey.of(demand), new Misfits(orderOf(demand.scope().order())));
      keepNewest(misfits, MAX_MISFITS);
    }
    Misfits found = misfits.isEmpty() ? null : misfits.get(MisfitKey.of(demand));
    if (found != null) {
      found.refresh();
    }
    return found;
  }

  private static void keepNewest(Map<?, ?> cache, int most) {
    while (cache.size() > most) {
      cache.remove(cache.keySet().iterator().next());
    }
  }

  /** Selections grow with the fleet, and idle ones with every node that comes and goes. */
  private void trim() {
    long weight = 0;
    for (Selection selection : selections.values()) {
      weight += selection.weight();
    }
    Iterator<Selection> oldest = selections.values().iterator();
    // The newest stays, so that a fleet past the limit is not selected afresh for every claim.
    while (selections.size() > (weight > MAX_WEIGHT ? 1 : MAX_SELECTIONS)) {
      weight -= oldest.next().weight();
      oldest.remove();
    }
  }
}
