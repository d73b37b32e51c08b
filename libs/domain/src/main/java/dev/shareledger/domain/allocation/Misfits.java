package dev.shareledger.domain.allocation;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that one claim is known not to fit, each until something on it changes. The index
 * cannot see constraints, so without this a refusal would search the same nodes every time.
 */
final class Misfits {
  /**
   * How far the claim got on a node.
   *
   * @param placed how many of its devices it got there
   */
  record Try(String key, String node, int placed) {
    static final Comparator<Try> NEAREST_FIRST =
        Comparator.comparingInt(Try::placed).reversed().thenComparing(Try::key);
  }

  private final NodeOrder order;
  private final NavigableSet<String> untried;
  private final Map<String, Try> tries = new HashMap<>();
  private final NavigableSet<Try> nearestFirst = new TreeSet<>(Try.NEAREST_FIRST);
  private final Set<String> stale = new LinkedHashSet<>();

  Misfits(NodeOrder order) {
    this.order = order;
    this.untried = new TreeSet<>(order.keys());
  }

  void nodeChanged(String node) {
    stale.add(node);
  }

  /** Whether it has collected so much that it is better dropped. */
  boolean isNeglected() {
    return stale.size() + untried.size() > 3 * order.keys().size() + 64;
  }

  void refresh() {
    for (Iterator<String> nodes = stale.iterator(); nodes.hasNext(); nodes.remove()) {
      String node = nodes.next();
      Try old = tries.remove(node);
      if (old != null) {
        nearestFirst.remove(old);
      }
      untried.add(order.keyOf(node));
    }
  }

  /** It may be a key that no node has any more. */
  @Nullable String untriedFrom(String key) {
    return untried.ceiling(key);
  }

  /** Rules out the keys from one up to another, or to the end. */
  void ruleOut(String from, @Nullable String before) {
    (before == null ? untried.tailSet(from, true) : untried.subSet(from, before)).clear();
  }

  /** Rules out a node that came near enough to be named in a refusal. */
  void ruleOut(Try failed) {
    untried.remove(failed.key());
    tries.put(failed.node(), failed);
    nearestFirst.add(failed);
  }

  @Nullable Try nearest() {
    return nearestFirst.isEmpty() ? null : nearestFirst.first();
  }
}
