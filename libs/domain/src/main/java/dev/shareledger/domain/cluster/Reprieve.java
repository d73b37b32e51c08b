package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.pod.Roster;
import dev.shareledger.domain.quantity.Quantity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the victims on one node: it takes all pods of lower priority away, and puts back each that
 * leaves room.
 */
final class Reprieve {
  private static final int MAX_VICTIMS = 256;
  private static final long LONGEST_GRACE_SECONDS = 3_600;

  private final Script script;
  private final Pod pod;
  private final PodWay way;
  private final Node node;
  private final PodDevices devices;
  private final Set<Pod> absent = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Quantity> freed = new HashMap<>();
  private final List<Claim> releasing = new ArrayList<>(0);
  private List<Claim> vacated = List.of();
  private Instant until;

  Reprieve(Script script, Pod pod, PodWay way, Node node, PodDevices devices) {
    this.script = script;
    this.pod = pod;
    this.way = way;
    this.node = node;
    this.devices = devices;
    this.until = overdue(script.now(), 0);
  }

  /** From when something that was told to go is no longer counted on. */
  private Instant overdue(Instant since, long graceSeconds) {
    return since.plusSeconds(
        Math.min(graceSeconds, LONGEST_GRACE_SECONDS)
            + ClusterSettings.victimSeconds(script.state().settings()));
  }

  private boolean awaits(Instant due) {
    until = due.isAfter(until) ? due : until;
    return due.isAfter(script.now());
  }

  /**
   * Null if the node will not do.
   *
   * @param disrupted what this decision has taken of each budget already
   */
  @Nullable Vacancy run(Roster.Below below, Map<Budgets.Count, Long> disrupted) {
    List<Roster.Seat> evictable = takeAway(below);
    PodWay.Spot spot = fit(null);
    if (spot == null) {
      return null;
    }
    Set<Pod> protectedPods = protectedOf(evictable, disrupted);
    for (boolean isProtected : List.of(true, false)) {
      for (Roster.Seat seat : evictable) {
        if (protectedPods.contains(seat.pod()) == isProtected) {
          setAbsent(seat, false);
          PodWay.Spot beside = fit(spot);
          if (beside == null) {
            setAbsent(seat, true);
          } else {
            spot = beside;
          }
        }
      }
    }
    List<Pod> victims = evictable.stream().map(Roster.Seat::pod).filter(absent::contains).toList();
    victims.forEach(victim -> awaits(overdue(script.now(), victim.spec().graceSeconds())));
    return victims.size() > MAX_VICTIMS
        ? null
        : new Vacancy(
            way, spot, victims, victims.stream().filter(protectedPods::contains).toList(), until);
  }

  /**
   * Returns those that could be evicted. One that is terminating needs no eviction, and stays if it
   * is overdue.
   */
  private List<Roster.Seat> takeAway(Roster.Below below) {
    List<Roster.Seat> evictable = new ArrayList<>();
    freed.putAll(below.charged());
    long needed = Gangs.neededOf(script, pod, below);
    for (Roster.Seat seat : below.seats()) {
      Pod.Deletion deletion = seat.pod().deletion();
      absent.add(seat.pod());
      if (deletion == null && needed > 0 && Gangs.areFellows(pod, seat.pod())) {
        needed--;
        setAbsent(seat, false);
      } else if (deletion == null) {
        evictable.add(seat);
      } else if (!awaits(overdue(deletion.at(), deletion.graceSeconds()))) {
        setAbsent(seat, false);
      }
    }
    for (Claim claim :
        way.needsDevices() ? script.state().claims().onNode(node.name()) : List.<Claim>of()) {
      Course.Ending ending = script.latest(claim).course().ending();
      if (ending != null
          && claim.course().priority() < pod.spec().rank()
          && awaits(overdue(ending.at(), 0))) {
        releasing.add(claim);
      }
    }
    return evictable;
  }

  private void setAbsent(Roster.Seat seat, boolean gone) {
    seat.charged()
        .forEach(
            (name, amount) -> freed.merge(name, amount, gone ? Quantity::plus : Quantity::minus));
    if (gone) {
      absent.add(seat.pod());
    } else {
      absent.remove(seat.pod());
    }
  }

  /** The most important use a budget up, as in Kubernetes. */
  private Set<Pod> protectedOf(List<Roster.Seat> evictable, Map<Budgets.Count, Long> disrupted) {
    Set<Pod> found = Collections.newSetFromMap(new IdentityHashMap<>(0));
    Map<Budgets.Count, Long> taken = new HashMap<>(0);
    for (Roster.Seat seat : evictable) {
      for (Budgets.Count budget : script.state().budgets().covering(seat.pod())) {
        if (taken.merge(budget, 1L, Long::sum) + disrupted.getOrDefault(budget, 0L)
            > budget.disruptionsAllowed()) {
          found.add(seat.pod());
        }
      }
    }
    return found;
  }

  /**
   * Where the pod fits without those that are absent now; null if it does not. It tries the last
   * spot first.
   */
  private PodWay.@Nullable Spot fit(PodWay.@Nullable Spot last) {
    if (!way.fit().hasRoomWithout(node, freed, absent)) {
      return null;
    }
    if (last != null && way.needs().isEmpty()) {
      return last;
    }
    List<Claim> now = way.needsDevices() ? vacated() : List.of();
    boolean untouched =
        last != null
            && vacated.stream()
                .noneMatch(
                    claim ->
                        touches(claim, last)
                            && now.stream().noneMatch(each -> each.grant() == claim.grant()));
    PodWay.Spot spot = untouched ? last : devices.findWithout(pod, way, node.name(), now);
    if (spot == null || !way.fit().acceptsWithout(node, spot.grants(), freed)) {
      return null;
    }
    vacated = now;
    return spot;
  }

  private static boolean touches(Claim claim, PodWay.Spot spot) {
    return claim.charged().stream()
        .anyMatch(
            held ->
                spot.shares()
                    .anyMatch(
                        share ->
                            share.deviceId().equals(held.deviceId())
                                || !share.counters().isEmpty()));
  }

  /** The claims that end with the absent pods. One that the pod is to share does not. */
  private List<Claim> vacated() {
    Map<Long, Claim> claims = new TreeMap<>();
    releasing.forEach(claim -> claims.put(claim.grant(), claim));
    Pods stored = script.state().pods();
    for (Pod gone : absent) {
      for (Berth.Use use : requireNonNull(gone.berth()).claims()) {
        Claim claim = script.pods().claim(gone.namespace(), use.claim());
        if (claim != null
            && claim.uid().equals(use.uid())
            && use.tenure() != Berth.Tenure.POSTED
            && stored.holdOn(gone.namespace(), use.claim()) == null
            && absent.containsAll(script.pods().usersOf(claim))
            && !way.fit().uses(claim)) {
          claims.put(claim.grant(), claim);
        }
      }
    }
    return List.copyOf(claims.values());
  }
}
