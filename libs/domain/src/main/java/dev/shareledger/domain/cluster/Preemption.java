package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Roster;
import dev.shareledger.domain.value.Scatter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the node where one pod evicts others of lower priority, from a bounded set of candidates.
 */
final class Preemption {
  private static final int CANDIDATES = 100;
  // Each of these costs searches for devices.
  private static final int CANDIDATES_WITH_DEVICES = 16;
  private static final int MAX_EXAMINED = 500;

  private final Script script;
  private final ClusterState state;
  private final Pod pod;
  private final List<PodWay> ways;
  private final PodDevices devices;
  private final Map<Budgets.Count, Long> disrupted;
  private @Nullable Vacancy best;
  private int candidates;
  private int examined;

  /** Takes what this decision has taken of each budget already, and adds to it. */
  Preemption(
      Script script,
      Pod pod,
      List<PodWay> ways,
      PodDevices devices,
      Map<Budgets.Count, Long> disrupted) {
    this.script = script;
    this.state = script.state();
    this.pod = pod;
    this.ways = ways;
    this.devices = devices;
    this.disrupted = disrupted;
  }

  /** Not while it waits for earlier victims, nor for a gang, which one node cannot make whole. */
  static boolean isOpenTo(Script script, Pod pod) {
    ClusterState state = script.state();
    Nomination nomination = pod.nominated();
    return state.pods().hasBelow(pod.spec().rank())
        && pod.spec().preempts()
        && ClusterSettings.preemption(state.settings())
        && (nomination == null || nomination.outside() != null)
        && Gangs.lacking(state, pod) <= 1
        && (nomination != null || state.pods().nominees().size() < Nominations.MAX_NOMINEES);
  }

  /** Among some nodes, or for null among all. Null if none will do. */
  @Nullable Vacancy choose(@Nullable Set<String> opened) {
    String pinned = ways.get(0).fit().pinned();
    if (pinned != null || opened != null) {
      (pinned != null ? Stream.of(pinned) : requireNonNull(opened).stream().sorted())
          .map(name -> state.inventory().find(Kind.NODE, name, Node.class))
          .filter(Objects::nonNull)
          .forEach(this::examine);
      return best;
    }
    // Pods begin at different nodes, so that it is not always the first ones that are emptied.
    List<Stored<?>> nodes = List.copyOf(state.inventory().all(Kind.NODE));
    int start = nodes.isEmpty() ? 0 : (int) Scatter.below(nodes.size(), pod.key().hashCode());
    walk(nodes.subList(start, nodes.size()));
    walk(nodes.subList(0, start));
    return best;
  }

  private void walk(List<Stored<?>> nodes) {
    PodWay only = ways.size() == 1 && ways.get(0).needsDevices() ? ways.get(0) : null;
    String possible = "";
    for (int i = 0; i < nodes.size() && possible != null && !hasEnough(); i++) {
      Node node = (Node) nodes.get(i).object();
      if (only != null
          && possible.compareTo(node.name()) < 0
          && script.pods().rosterOf(node.name()).hasBelow(pod.spec().rank())) {
        possible = devices.possibleFrom(pod, only, node.name());
      }
      if (only == null || node.name().equals(possible)) {
        examine(node);
      }
    }
  }

  /** It looks further while every candidate breaks a budget. */
  private boolean hasEnough() {
    return examined >= MAX_EXAMINED
        || (best != null
            && best.violating().isEmpty()
            && candidates >= (best.way().needsDevices() ? CANDIDATES_WITH_DEVICES : CANDIDATES));
  }

  private void examine(Node node) {
    PodWay way = PodWay.suiting(ways, node);
    if (way.fit().obstacleWhenEmpty(node) != null
        || VolumeSlots.awaitsRecovery(script, pod, node.name(), way.fit().volumes().slots())) {
      return;
    }
    Roster roster = script.pods().rosterOf(node.name());
    Roster.Below below =
        roster.hasBelow(pod.spec().rank()) ? roster.below(pod.spec().rank()) : null;
    if (below == null || !way.fit().hasResourcesWithout(node, below.charged())) {
      return;
    }
    examined++;
    Vacancy vacancy = new Reprieve(script, pod, way, node, devices).run(below, disrupted);
    if (vacancy != null) {
      candidates++;
      best = best == null || Vacancy.BEST_FIRST.compare(vacancy, best) < 0 ? vacancy : best;
    }
  }

  /** Nominates the pod, and asks its victims to stop. */
  void carryOut(Vacancy vacancy) {
    String node = vacancy.spot().node();
    Nomination.Room room = vacancy.way().roomAt(vacancy.spot(), state.inventory());
    List<Nomination.Victim> victims =
        vacancy.victims().stream()
            .map(
                victim ->
                    new Nomination.Victim(
                        victim.uid(),
                        nameFor(victim, pod),
                        requireNonNull(victim.berth()).position(),
                        victim.spec().rank(),
                        vacancy.violating().contains(victim)))
            .toList();
    Pod free =
        Nominations.end(
            script, pod, Nomination.Cause.REPLACED, null, "The pod has preempted on " + node + ".");
    long position = script.next().position();
    Nomination nomination =
        new Nomination(
            node,
            "preemption-" + position,
            null,
            script.now(),
            position,
            vacancy.until(),
            0,
            room,
            victims,
            null);
    Pod nominee =
        script
            .pods()
            .record(PodChanged.Step.NOMINATED, free.edit(next -> next.nomination = nomination));
    for (Pod victim : vacancy.victims()) {
      state.budgets().covering(victim).forEach(budget -> disrupted.merge(budget, 1L, Long::sum));
      PodEndings.preempt(
          script,
          victim,
          "It was preempted by "
              + Nominations.titleOf(nominee, victim)
              + ", which event "
              + position
              + " nominated.",
          new Pod.Preemptor(pod.uid(), nameFor(pod, victim), pod.spec().rank(), position));
    }
    // As it stood when its victims were chosen: an earlier nomination put it before its equals.
    Displacement.afterNomination(script, nominee, Displacement.behind(script, pod, node), room);
  }

  /** An event is stored under one tenant, and so names no other's pod. */
  private static @Nullable String nameFor(Pod named, Pod reader) {
    return named.namespace().equals(reader.namespace()) ? named.name() : null;
  }
}
