package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The devices that pass one list of selectors, grouped by condition. It is told what has changed,
 * and catches up on only that when it is next used.
 */
final class Selection {
  private record AtSite(List<Member> members, int unselected, long steps) {}

  private static final AtSite NOTHING = new AtSite(List.of(), 0, 0);

  private final Criteria criteria;
  private final Supply supply;
  private final NodeOrder order;
  private final View view;
  private final Map<String, AtSite> sites = new HashMap<>();
  private final Map<DeviceId, Member> members = new HashMap<>();
  private final Map<Condition, Group> groups = new LinkedHashMap<>();
  private final NavigableSet<String> mixedKeys = new TreeSet<>();
  private final NavigableMap<Integer, Integer> nodesBySize = new TreeMap<>();
  // Linked, because walking or clearing a HashSet costs as much as the largest it has ever been.
  private final Set<String> staleSites;
  private final Set<DeviceId> staleDevices = new LinkedHashSet<>();
  private long unselected;
  private long steps;

  Selection(
      Criteria criteria, Collection<String> sites, Supply supply, NodeOrder order, View view) {
    this.criteria = criteria;
    this.staleSites = new LinkedHashSet<>(sites);
    this.supply = supply;
    this.order = order;
    this.view = view;
  }

  void siteChanged(String site) {
    staleSites.add(site);
  }

  void usageChanged(Offer offer) {
    if (order.followsLoad() && offer.node() != null) {
      // Its node moves, with all of its devices.
      membersAt(offer.site()).forEach(member -> staleDevices.add(member.offer().id()));
    } else if (members.containsKey(offer.id())) {
      staleDevices.add(offer.id());
    }
  }

  /**
   * Catches up, unless the selectors cost more than the budget over all devices. Cached work counts
   * too, so that the answer does not depend on what happens to be cached.
   */
  boolean refresh(SelectorEngine engine, long budget) {
    // All leave before any joins: a device may have moved between two stale sites.
    staleSites.forEach(this::forget);
    Set<String> touched = new HashSet<>();
    for (Iterator<DeviceId> stale = staleDevices.iterator(); stale.hasNext(); stale.remove()) {
      Member member = members.get(stale.next());
      if (member != null && update(member)) {
        touched.add(member.offer().site());
      }
    }
    touched.forEach(this::noteIfMixed);
    for (Iterator<String> stale = staleSites.iterator(); stale.hasNext(); stale.remove()) {
      if (!select(stale.next(), new Sieve(engine), budget)) {
        return false;
      }
    }
    return steps <= budget;
  }

  private boolean select(String site, Sieve sieve, long budget) {
    List<Offer> offers = supply.catalog().offersAt(site);
    List<Selected> selected = new ArrayList<>(offers.size());
    for (Offer offer : offers) {
      SelectorEngine.Verdict verdict = sieve.run(criteria, offer);
      if (verdict.matches() || verdict.error() != null) {
        selected.add(supply.overlays().dress(offer, verdict.error(), sieve, criteria.whole()));
      }
      if (steps + sieve.steps() > budget) {
        return false;
      }
    }
    if (!offers.isEmpty()) {
      List<Member> joined = new ArrayList<>(selected.size());
      for (Selected each : selected) {
        Member member = seat(each, joined.size());
        member.group().add(member);
        joined.add(member);
      }
      AtSite added = new AtSite(joined, offers.size() - joined.size(), sieve.steps());
      sites.put(site, added);
      count(site, added, 1);
      noteIfMixed(site);
    }
    return true;
  }

  private void forget(String site) {
    AtSite old = sites.remove(site);
    if (old != null) {
      for (Member member : old.members()) {
        leaveGroup(member);
        members.remove(member.offer().id());
      }
      count(site, old, -1);
    }
  }

  private void count(String site, AtSite content, int sign) {
    unselected += (long) sign * content.unselected();
    steps += sign * content.steps();
    if (!Sites.isShared(site) && !content.members().isEmpty()) {
      nodesBySize.merge(
          content.members().size(), sign, (old, more) -> old + more == 0 ? null : old + more);
    }
  }

  /** Returns whether it has moved. */
  private boolean update(Member old) {
    Member member = seat(old.selected(), old.place());
    membersAt(old.offer().site()).set(old.place(), member);
    if (member.group().equals(old.group()) && member.key().equals(old.key())) {
      member.group().replace(old, member);
      return false;
    }
    member.group().add(member);
    leaveGroup(old);
    return true;
  }

  private Member seat(Selected selected, int place) {
    Standing standing = supply.standingOf(selected, view);
    Group group = groups.computeIfAbsent(standing.condition(), Group::new);
    Member member =
        new Member(selected, order.keyOf(selected.offer().site()), place, group, standing);
    members.put(selected.offer().id(), member);
    return member;
  }

  private void leaveGroup(Member member) {
    Group group = member.group();
    group.remove(member);
    mixedKeys.remove(member.key());
    if (group.size() == 0) {
      groups.remove(group.condition());
    }
  }

  private void noteIfMixed(String site) {
    Group first = null;
    for (Member member : Sites.isShared(site) ? List.<Member>of() : membersAt(site)) {
      if (member.group().condition().isOpen()) {
        if (first != null && !first.equals(member.group())) {
          mixedKeys.add(member.key());
          return;
        }
        first = member.group();
      }
    }
  }

  Criteria criteria() {
    return criteria;
  }

  /** Null if the device is not selected. */
  @Nullable Member memberOf(DeviceId device) {
    return members.get(device);
  }

  Collection<Group> groups() {
    return groups.values();
  }

  /** The next node whose open devices are not all in one group. */
  @Nullable String mixedKeyFrom(String key) {
    return mixedKeys.ceiling(key);
  }

  /** The fewest devices of its own that any node has, among those that have some. */
  int fewestOnANode() {
    return nodesBySize.isEmpty() ? 1 : nodesBySize.firstKey();
  }

  private List<Member> membersAt(String site) {
    return sites.getOrDefault(site, NOTHING).members();
  }

  /** All that a node reaches, in the order that they are tried. */
  List<Member> membersOn(String node) {
    List<String> shared = supply.sharedSitesOf(node);
    if (shared.isEmpty()) {
      return membersAt(node);
    }
    List<Member> reached = new ArrayList<>(membersAt(node));
    shared.forEach(site -> reached.addAll(membersAt(site)));
    reached.sort(Comparator.comparing(Member::offer, Offer.ORDER));
    return reached;
  }

  long unselected() {
    return unselected;
  }

  int unselectedOn(String node) {
    return Stream.concat(Stream.of(node), supply.sharedSitesOf(node).stream())
        .mapToInt(site -> sites.getOrDefault(site, NOTHING).unselected())
        .sum();
  }

  long steps() {
    return steps;
  }

  /** Roughly how many entries it holds in memory. */
  int weight() {
    return members.size() + sites.size() + staleSites.size();
  }
}
