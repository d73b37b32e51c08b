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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The devices that pass one list of selectors, grouped by condition. It is told what has changed,
 * and catches up on only that when it is next used.
 */
final class Selection {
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
        update(member, index);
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
        selected.add(join(offers.get(i), selected.size(), verdict.error(), index));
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
      for (Member member : old.members()) {
        leaveGroup(member);
        members.remove(member.offer().id());
      }
      unselected -= old.unselected();
      steps -= old.steps();
    }
  }

  private void update(Member old, DeviceIndex index) {
    Member member = join(old.offer(), old.place(), old.selectorError(), index);
    if (!member.group().equals(old.group())) {
      leaveGroup(old);
    }
    membersOn(old.offer().node()).set(old.place(), member);
  }

  private Member join(Offer offer, int place, @Nullable String selectorError, DeviceIndex index) {
    DeviceUsage usage = index.usageOf(offer.id());
    Condition condition = index.conditionOf(offer, usage, selectorError != null);
    Group group = groups.computeIfAbsent(condition, Group::new);
    Member member = new Member(offer, place, group, condition.left(usage), selectorError);
    group.put(member);
    members.put(offer.id(), member);
    return member;
  }

  private void leaveGroup(Member member) {
    Group group = member.group();
    group.remove(member);
    if (group.size() == 0) {
      groups.remove(group.condition());
    }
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
