package dev.shareledger.domain.allocation;

import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.RequestReport;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says why claims fit no node. Its size and cost follow the claim, and not the cluster. */
final class Explainer {
  private record Kinship(Prospects prospects, long count, List<String> constraints) {}

  private static final long ATTEMPT_STEPS = 5_000;
  private static final int LEAPS = 16;

  // With more ways than these, each gets one near miss, and then none.
  private static final int FULLY_REPORTED = 8;
  private static final int REPORTED = 32;

  private final Demand demand;
  private final Supply supply;
  private final Obstacles obstacles;
  private final NodeOrder order;
  private final Map<Prospects, Tally> tallies = new HashMap<>();

  Explainer(Demand demand, DeviceIndex index) {
    this.demand = demand;
    this.supply = index.supply();
    this.obstacles = new Obstacles(index);
    this.order = index.caches().orderOf(demand.scope().order());
  }

  /** Takes the node that came nearest, if the search met one with enough devices. */
  Placement.Denied explain(@Nullable String nearest) {
    Set<String> nodes = demand.scope().nodes();
    String pinned = nodes == null ? null : nodes.iterator().next();
    for (List<Way> ask : demand.asks()) {
      if (ask.stream().allMatch(way -> tallyOf(way).fitting() == 0)) {
        Way last = ask.get(ask.size() - 1);
        return deny(last, Refusals.of(last.request(), pinned, 0, tallyOf(last)), null);
      }
    }
    String node = nearest == null ? likeliestNode(pinned) : nearest;
    NodeSearch.Attempt attempt =
        node == null ? null : new NodeSearch(node, demand, supply, ATTEMPT_STEPS).furthestAttempt();
    if (node == null || attempt == null) {
      Way first = demand.ways().get(0);
      Way lost =
          demand.ways().stream()
              .filter(way -> !way.prospects().fitsLocally())
              .findFirst()
              .orElse(first);
      return deny(lost, Refusals.noNode(lost.request()), null);
    }
    Way stuck = attempt.stuck();
    if (attempt.obstacle() == Rule.POOL) {
      return deny(stuck, Refusals.unsettledPool(stuck.request(), node), null);
    }
    Tally there = Tally.ofAttempt(node, attempt, supply);
    if (attempt.obstacle() == Rule.LIMIT) {
      int room = ClaimSpec.MAX_RESULTS - attempt.scratch().placedFor(stuck.claim());
      return deny(
          stuck,
          Refusals.tooManyDevices(
              stuck.request(), Math.max(attempt.wanted(), stuck.request().count()), room, node),
          null);
    }
    long found =
        stuck.request().all()
            ? there.fitting()
            : attempt.scratch().picks().stream()
                .filter(pick -> pick.way().number() == stuck.number())
                .count();
    return deny(stuck, Refusals.of(stuck.request(), node, found, there), there);
  }

  private Tally tallyOf(Way way) {
    return tallies.computeIfAbsent(way.prospects(), unused -> Tally.ofAll(way, supply));
  }

  /**
   * The first node that has the most of what every request asks for; else one that has something
   * for the first.
   */
  private @Nullable String likeliestNode(@Nullable String pinned) {
    if (pinned != null) {
      return pinned;
    }
    String node = roomiestNode();
    for (List<Way> ask : demand.asks()) {
      if (ask.stream().noneMatch(way -> way.prospects().fitsLocally())) {
        node = bestConnected(ask, node);
      }
    }
    return node;
  }

  private @Nullable String roomiestNode() {
    Candidates candidates = new Candidates(demand, order);
    int most =
        demand.ways().stream()
            .mapToInt(way -> way.request().all() ? way.prospects().fewestOfAll() : way.count())
            .sum();
    for (most = Math.min(most, ClaimSpec.MAX_RESULTS); most > 0; most--) {
      String key = candidates.within(LEAPS, "", most);
      if (key != null) {
        return order.nodeOf(key);
      }
    }
    String key = Candidates.firstOf(demand.asks().get(0), "", 1);
    key = key == null ? null : order.keys().ceiling(key);
    return key == null ? null : order.nodeOf(key);
  }

  /**
   * The index cannot name nodes for devices that are not their own. This is the given node, unless
   * another reaches more of those that a request depends on.
   */
  private @Nullable String bestConnected(List<Way> ask, @Nullable String given) {
    long enough =
        ask.stream()
            .mapToLong(way -> Math.min(way.count(), tallyOf(way).fitting()))
            .max()
            .orElse(0);
    String best = given;
    long most = given == null ? 0 : reachedFrom(given, ask);
    for (Iterator<String> keys = order.keys().iterator(); most < enough && keys.hasNext(); ) {
      String node = order.nodeOf(keys.next());
      long reached = reachedFrom(node, ask);
      if (reached > most) {
        best = node;
        most = reached;
      }
    }
    return most == 0 ? null : best;
  }

  private static long reachedFrom(String node, List<Way> ask) {
    return ask.stream().mapToLong(way -> way.prospects().fittingOn(node)).max().orElse(0);
  }

  private Placement.Denied deny(Way blamed, Refusal refusal, @Nullable Tally attempt) {
    List<Way> ways = demand.ways().stream().filter(way -> way.claim() == blamed.claim()).toList();
    Downsizer downsizer = new Downsizer(demand, supply, order);
    Map<Kinship, Optional<RequestReport.Largest>> largest = new HashMap<>();
    List<RequestReport> reports = new ArrayList<>();
    for (Way way : ways) {
      DeviceRequest request = way.request();
      boolean isBlamed = way.number() == blamed.number();
      Tally alone = tallyOf(way);
      Tally tally = isBlamed && attempt != null ? alone.with(attempt) : alone;
      int misses =
          isBlamed || ways.size() <= FULLY_REPORTED
              ? Tally.NEAREST
              : reports.size() < REPORTED ? 1 : 0;
      List<Tally.Miss> nearest =
          isBlamed
              ? obstacles.withLingering(way, tally, tally.nearest(misses))
              : tally.nearest(misses);
      Kinship kinship =
          new Kinship(
              way.prospects(),
              request.count(),
              demand.constraintsOn(way).stream()
                  .map(each -> each.type() + each.attribute())
                  .toList());
      reports.add(
          new RequestReport(
              request.name(),
              request.deviceClassName(),
              request.all() ? null : request.count(),
              tally.fitting(),
              tally.rejected(),
              nearest.stream()
                  .map(miss -> obstacles.nearMissOf(miss, tally.shortfallOf(miss)))
                  .toList(),
              largest
                  .computeIfAbsent(
                      kinship,
                      unused -> Optional.ofNullable(downsizer.largest(way, alone.fitting())))
                  .orElse(null)));
    }
    String parent = blamed.request().parent();
    String preface =
        parent.equals(blamed.request().name())
            ? ""
            : "No choice of request \"" + parent + "\" fits. ";
    String lingering =
        Refusals.lingering(reports.stream().flatMap(report -> report.nearest().stream()).toList());
    return new Placement.Denied(
        blamed.claim(),
        refusal.reworded(refusal.reason(), preface, reports).adding(lingering),
        obstacles.named());
  }
}
