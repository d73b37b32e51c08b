package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The devices that pass one list of selectors, grouped by condition. It is told what has changed,
 * and catches up on only that when it is next used.
 */
final class Selection {
  /** Selected devices that are in the same condition. */
  static final class Group {
    private final Condition condition;
    private final NavigableMap<String, Integer> countByNode = new TreeMap<>();
    private int size;

    private Group(Condition condition) {
      this.condition = condition;
    }

    Condition condition() {
      return condition;
    }

    int size() {
      return size;
    }

    /** The first node, from this name on, that has such a device. */
    @Nullable String nodeFrom(String name) {
      return countByNode.ceilingKey(name);
    }
  }

  /** A selected device. */
  record Member(Offer offer, Group group) {}

  private record OnNode(List<Member> members, int unselected, long steps) {}

  private static final OnNode NOTHING = new OnNode(List.of(), 0, 0);

  private final List<String> selectors;
  private final Map<String, OnNode> nodes = new HashMap<>();
  private final Map<DeviceId, Member> members = new HashMap<>();
  private final Map<Condition, Group> groups = new LinkedHashMap<>();
  // Linked, because walking or clearing a HashSet costs as much as the largest it has ever been.
  private final Set<String> staleNodes;
  private final Set<DeviceId> staleDevices = new LinkedHashSet<>();
  private long unselected;
  private long steps;

  Selection(List<String> selectors, Collection<String> nodes) {
    this.selectors = selectors;
    this.staleNodes = new LinkedHashSet<>(nodes);
  }

  void nodeChanged(String node) {
    staleNodes.add(node);
  }

  void usageChanged(DeviceId device) {
    if (members.containsKey(device)) {
      staleDevices.add(device);
    }
  }

  /**
   * Catches up, unless the selectors cost more than the budget over all devices. Cached work counts
   * too, so that the answer does not depend on what happens to be cached.
   */
  boolean refresh(DeviceIndex index, SelectorEngine engine, long budget) {
    // All leave before any joins: a device may have moved between two stale nodes.
    staleNodes.forEach(this::forget);
    for (Iterator<DeviceId> stale = staleDevices.iterator(); stale.hasNext(); stale.remove()) {
      Member member = members.get(stale.next());
      if (member != null) {
        regroup(member, index.usageOf(member.offer().id()));
      }
    }
    for (Iterator<String> stale = staleNodes.iterator(); stale.hasNext(); stale.remove()) {
      if (!select(stale.next(), index, engine, budget)) {
        return false;
      }
    }
    return steps <= budget;
  }

  private boolean select(String node, DeviceIndex index, SelectorEngine engine, long budget) {
    List<Offer> offers = index.offersOn(node);
    List<SelectorEngine.Verdict> verdicts = new ArrayList<>(offers.size());
    long spent = 0;
    for (Offer offer : offers) {
      SelectorEngine.Verdict verdict = evaluate(offer, engine);
      verdicts.add(verdict);
      spent += verdict.steps();
      if (steps + spent > budget) {
        return false;
      }
    }
    List<Member> selected = new ArrayList<>();
    for (int i = 0; i < offers.size(); i++) {
      SelectorEngine.Verdict verdict = verdicts.get(i);
      if (verdict.matches() || verdict.error() != null) {
        selected.add(join(offers.get(i), index.conditionOf(offers.get(i), verdict.error())));
      }
    }
    if (!offers.isEmpty()) {
      nodes.put(node, new OnNode(selected, offers.size() - selected.size(), spent));
      unselected += offers.size() - selected.size();
      steps += spent;
    }
    return true;
  }

  private SelectorEngine.Verdict evaluate(Offer offer, SelectorEngine engine) {
    long spent = 1;
    for (String selector : selectors) {
      SelectorEngine.Verdict verdict =
          engine.evaluate(selector, offer.id().driver(), offer.device());
      spent += verdict.steps();
      if (!verdict.matches()) {
        return new SelectorEngine.Verdict(false, verdict.error(), spent);
      }
    }
    return new SelectorEngine.Verdict(true, null, spent);
  }

  private void forget(String node) {
    OnNode old = nodes.remove(node);
    if (old != null) {
      old.members().forEach(this::leave);
      unselected -= old.unselected();
      steps -= old.steps();
    }
  }

  private void regroup(Member member, DeviceUsage usage) {
    if (!usage.equals(member.group().condition.usage())) {
      leave(member);
      Member moved = join(member.offer(), member.group().condition.with(usage));
      membersOn(member.offer().node())
          .replaceAll(each -> each.offer().id().equals(moved.offer().id()) ? moved : each);
    }
  }

  private Member join(Offer offer, Condition condition) {
    Group group = groups.computeIfAbsent(condition, Group::new);
    group.countByNode.merge(offer.node(), 1, Integer::sum);
    group.size++;
    Member member = new Member(offer, group);
    members.put(offer.id(), member);
    return member;
  }

  private void leave(Member member) {
    Group group = member.group();
    group.countByNode.computeIfPresent(
        member.offer().node(), (node, count) -> count == 1 ? null : count - 1);
    if (--group.size == 0) {
      groups.remove(group.condition);
    }
    members.remove(member.offer().id());
  }

  Collection<Group> groups() {
    return groups.values();
  }

  /** In the order that they are tried. */
  List<Member> membersOn(String node) {
    return nodes.getOrDefault(node, NOTHING).members();
  }

  long unselected() {
    return unselected;
  }

  int unselectedOn(String node) {
    return nodes.getOrDefault(node, NOTHING).unselected();
  }

  long steps() {
    return steps;
  }

  /** Roughly how many entries it holds in memory. */
  int weight() {
    return members.size() + nodes.size() + staleNodes.size();
  }
}
