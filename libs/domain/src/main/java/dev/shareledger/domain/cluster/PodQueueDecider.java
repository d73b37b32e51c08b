package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Sums;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives room that has appeared to deferred resizes, and then to waiting pods. Of pods that are
 * alike only the first is tried, and only on the nodes where something has changed.
 */
final class PodQueueDecider {
  private static final int AT_A_TIME = 256;
  // A preemption is as much work as so many placements.
  private static final int PREEMPTION_WEIGHT = 32;

  private record Turn(PodQueue.Line line, Pod pod, @Nullable Set<String> nodes) {}

  private final Script script;
  private final ClusterState state;
  private final PodCommand.ServePods command;
  private final Context context;
  private final PriorityQueue<Turn> turns =
      new PriorityQueue<>(Comparator.comparing(Turn::pod, PodQueue.ORDER));
  private final Set<PodQueue.Line> fresh = Collections.newSetFromMap(new IdentityHashMap<>());
  private Iterator<PodQueue.Line> unseen = Collections.emptyIterator();
  // The key of the pod after whose turn the next line is called.
  private @Nullable String called;
  // The most that any opened node has left. Null if all are open, or it must be worked out again.
  private @Nullable Map<String, Quantity> most;

  private boolean full;
  // The same, were the pods below some priority gone. It is empty if there are none.
  private final Map<Integer, Map<String, Quantity>> mostAbove = new HashMap<>();

  PodQueueDecider(Script script, PodCommand.ServePods command, Context context) {
    this.script = script;
    this.state = script.state();
    this.command = command;
    this.context = context;
  }

  Decision serve() {
    Set<String> nodes = command.nodes();
    for (String node : new TreeSet<>(nodes == null ? state.pods().nodesWithPending() : nodes)) {
      Retargeting.retry(script, node);
    }
    if (!script.events().isEmpty()) {
      return more(script);
    }
    gather();
    Set<String> gangs = new HashSet<>();
    try (PodPlacer placer = new PodPlacer(script, context)) {
      for (int placed = 0; !turns.isEmpty(); ) {
        boolean gang = Gangs.lacking(state, turns.element().pod()) > 1;
        if (placed >= AT_A_TIME || (gang && placed > 0)) {
          return more(script);
        }
        Turn turn = turns.remove();
        if (gang) {
          Script whole =
              gangs.add(
                      Pod.key(
                          turn.pod().namespace(), requireNonNull(turn.pod().spec().groupName())))
                  ? Gangs.place(state, turn.pod(), context)
                  : null;
          if (whole != null) {
            // Its other pods may now go alone, and have been tried nowhere.
            state
                .pods()
                .membersOf(turn.pod().namespace(), requireNonNull(turn.pod().spec().groupName()))
                .forEach(state.podChores()::untried);
            return more(whole);
          }
        } else {
          placed += serve(placer, turn);
        }
        if (turn.pod().key().equals(called)) {
          callNext();
        }
      }
    }
    return script.decision(new Outcome.Recorded());
  }

  /** Returns how much work it has recorded. */
  private int serve(PodPlacer placer, Turn turn) {
    PodPlacer.Served served = placer.serve(turn.pod(), turn.nodes(), true);
    if (served == PodPlacer.Served.REFUSED) {
      return 0;
    }
    most = null;
    Pod next = turn.line().pods().higher(turn.pod());
    if (next != null) {
      turns.add(new Turn(turn.line(), next, turn.nodes()));
    }
    return served == PodPlacer.Served.PLACED ? 1 : PREEMPTION_WEIGHT;
  }

  /** Leaves the rest to another round, which starts from the state that this one makes. */
  private Decision more(Script done) {
    Stream<String> untried =
        command.nodes() == null
            ? Stream.empty()
            : turns.stream().filter(turn -> turn.nodes() == null).map(turn -> turn.pod().key());
    state
        .podChores()
        .again(command.nodes(), Stream.concat(untried, command.fresh().stream()).toList());
    return done.decision(new Outcome.Recorded());
  }

  private void gather() {
    PodQueue queue = state.pods().queue();
    command.fresh().stream()
        .map(state.pods()::find)
        .filter(pod -> pod != null && pod.berth() == null)
        .map(queue::lineOf)
        .filter(Objects::nonNull)
        .forEach(fresh::add);
    fresh.forEach(line -> turns.add(new Turn(line, line.pods().first(), null)));
    // A nominee may have more room on its node than the sifting sees.
    for (String node : requireNonNullElse(command.nodes(), Set.<String>of())) {
      for (Pod nominee : state.pods().nominees().on(node)) {
        PodQueue.Line line = requireNonNull(queue.lineOf(nominee));
        if (fresh.add(line)) {
          turns.add(new Turn(line, nominee, command.nodes()));
        }
      }
    }
    if (command.nodes() == null || !command.nodes().isEmpty()) {
      unseen = queue.lines().iterator();
      callNext();
    }
  }

  /**
   * Gives a turn to the next line that may fit in what is left. One at a time, so that the rest of
   * the queue is not looked at once the room is taken.
   */
  private void callNext() {
    Set<String> nodes = command.nodes();
    if (nodes != null && most == null) {
      most = mostLeft(nodes, node -> Map.of());
      mostAbove.clear();
      full = !mayFit(state.pods().queue().least(), most);
    }
    while (unseen.hasNext()) {
      PodQueue.Line line = unseen.next();
      Pod first = line.pods().first();
      Map<String, Quantity> above =
          nodes == null ? Map.of() : mostAbove(nodes, first.spec().rank());
      if (full && above.isEmpty()) {
        unseen = Collections.emptyIterator();
      } else if (!fresh.contains(line)
          && (most == null
              || mayFit(
                  line.requests(), !above.isEmpty() && first.spec().preempts() ? above : most))) {
        called = first.key();
        turns.add(new Turn(line, first, nodes));
        return;
      }
    }
  }

  private static boolean mayFit(Map<String, Quantity> requests, Map<String, Quantity> room) {
    for (String resource : PodQueue.SIFTED) {
      if (Sums.of(requests, resource).exceeds(Sums.of(room, resource))) {
        return false;
      }
    }
    return true;
  }

  private Map<String, Quantity> mostAbove(Set<String> nodes, int rank) {
    if (!state.pods().hasBelow(rank) || !ClusterSettings.preemption(state.settings())) {
      return Map.of();
    }
    return mostAbove.computeIfAbsent(
        rank,
        unused ->
            nodes.stream().anyMatch(node -> script.pods().rosterOf(node).hasBelow(rank))
                ? mostLeft(nodes, node -> script.pods().rosterOf(node).below(rank).charged())
                : Map.of());
  }

  private Map<String, Quantity> mostLeft(
      Set<String> nodes, Function<String, Map<String, Quantity>> freed) {
    Map<String, Quantity> left = new HashMap<>();
    for (String resource : PodQueue.SIFTED) {
      left.put(
          resource,
          nodes.stream()
              .map(name -> state.inventory().find(Kind.NODE, name, Node.class))
              .filter(Objects::nonNull)
              .map(
                  node ->
                      NodeRooms.allocatable(node, resource)
                          .minus(script.pods().useOf(node.name()).charged(resource))
                          .plus(Sums.of(freed.apply(node.name()), resource)))
              .reduce(Quantity.ZERO, Quantity::max));
    }
    return left;
  }
}
