package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search of one node. The first complete solution, in the order of choices and then
 * of devices, wins. It skips only branches that are sure to fail, so it finds a solution whenever
 * one exists and the budget lasts. It is run once.
 */
final class NodeSearch {
  /** How a search ended. */
  sealed interface Result {}

  record Found(List<Pick> picks) implements Result {}

  /**
   * The node will not do.
   *
   * @param near false if it plainly has too few devices
   */
  record NoFit(boolean near) implements Result {}

  record OutOfSteps() implements Result {}

  record SelectorFailed(Way way, DeviceId device, String message) implements Result {}

  /**
   * The most that could be placed, and the way that then came to a stop.
   *
   * @param wanted how many devices that way would have had to take
   * @param obstacle what stopped it, if that was not one of its devices
   */
  record Attempt(Scratch scratch, Way stuck, int wanted, @Nullable Rule obstacle) {}

  /** A broken constraint under "all". As in Kubernetes, that ends the search of the node. */
  private record Broken() implements Result {}

  private static final Result NO_FIT = new NoFit(true);
  private static final Result TOO_FEW = new NoFit(false);

  private static final long EASY_STEPS = 1_000;

  private final String node;
  private final Demand demand;
  private final Supply supply;
  private final long budget;
  private final Scratch scratch;
  private final Options options;
  private List<List<Way>> asks;
  private Set<Object> deadEnds = new HashSet<>();
  private @Nullable Symmetry symmetry;
  private boolean skipHopeless;
  private long steps;
  private long lastStep;
  private List<Pick> deepest = List.of();
  private @Nullable Way stuck;
  private @Nullable Rule obstacle;

  NodeSearch(String node, Demand demand, Supply supply, long budget) {
    this.node = node;
    this.demand = demand;
    this.supply = supply;
    this.budget = budget;
    this.scratch = new Scratch(demand);
    this.options = new Options(node, demand, scratch);
    this.asks = demand.asks();
  }

  /** Tries some devices before the others. */
  NodeSearch preferring(Predicate<Pick> preferred) {
    options.prefer(preferred);
    return this;
  }

  Result run() {
    // A shortcut could hide a failing selector that the plain search would reach.
    skipHopeless = !options.selectorFails();
    Result result = surveyAll();
    if (result == null && skipHopeless) {
      result = count();
    }
    if (result == null) {
      result = search(EASY_STEPS);
    }
    if (result instanceof OutOfSteps && steps <= budget) {
      result = skipHopeless && hasImpossiblePart() ? NO_FIT : search(budget);
    }
    return result instanceof Broken ? NO_FIT : result;
  }

  private @Nullable Result count() {
    for (List<Way> ask : asks) {
      if (options.isHopeless(ask)) {
        return TOO_FEW;
      }
    }
    if (asks.size() == 1 && scratch.bindings().isEmpty()) {
      return null;
    }
    Pigeonholes counts = new Pigeonholes(demand, scratch, options);
    if (!counts.enoughDevices()) {
      return TOO_FEW;
    }
    return counts.enoughItems() ? null : NO_FIT;
  }

  private Result search(long most) {
    lastStep = Math.min(budget, steps + most);
    return startAsk(0);
  }

  /**
   * Whether the requests of one constraint fail even alone. The others' devices need not then be
   * tried in every order first.
   */
  private boolean hasImpossiblePart() {
    Set<Object> known = deadEnds;
    Set<BitSet> tried = new HashSet<>();
    boolean impossible = false;
    for (Binding binding : scratch.bindings()) {
      asks = demand.asks().stream().filter(ask -> ask.stream().anyMatch(binding::binds)).toList();
      BitSet part = new BitSet();
      asks.forEach(ask -> part.set(ask.get(0).number()));
      if (!impossible && asks.size() < demand.asks().size() && tried.add(part)) {
        deadEnds = new HashSet<>();
        impossible = search(budget / (2L * scratch.bindings().size())) instanceof NoFit;
      }
    }
    asks = demand.asks();
    deadEnds = known;
    return impossible;
  }

  /** What "all" means must be known before any search, even for a choice that is never tried. */
  private @Nullable Result surveyAll() {
    for (Way way : demand.ways()) {
      if (!way.request().all()) {
        continue;
      }
      if (supply.reachesUnusablePool(node)) {
        stop(way, Rule.POOL);
        return TOO_FEW;
      }
      for (Pick option : options.of(way)) {
        if (option.quote() instanceof Fit.Failure) {
          return failure(option);
        }
      }
    }
    return null;
  }

  /** For explaining a refusal. Null if the search ends before it has met any obstacle. */
  @Nullable Attempt furthestAttempt() {
    if (surveyAll() == null && search(budget) instanceof Found) {
      return null;
    }
    deepest.forEach(scratch::push);
    return stuck == null ? null : new Attempt(scratch, stuck, options.countOf(stuck), obstacle);
  }

  /** Including a step for each device that it looked at beforehand. */
  long steps() {
    return options.looked() + steps;
  }

  int mostPlaced() {
    return deepest.size();
  }

  private Result startAsk(int ask) {
    if (ask == asks.size()) {
      return new Found(List.copyOf(scratch.picks()));
    }
    List<Way> ways = asks.get(ask);
    Object known = deadEnds.isEmpty() ? null : outlook(ways.get(0));
    if (deadEnds.contains(known)) {
      return NO_FIT;
    }
    for (Way way : ways) {
      Result result = follow(ask, way);
      if (!(result instanceof NoFit)) {
        return result;
      }
    }
    if (ask > 0) {
      deadEnds.add(known == null ? outlook(ways.get(0)) : known);
    }
    return NO_FIT;
  }

  private Object outlook(Way way) {
    steps += scratch.picks().size() + scratch.bindings().size();
    return symmetry().outlook(way);
  }

  private Result follow(int ask, Way way) {
    int count = options.countOf(way);
    if (count == 0 || scratch.placedFor(way.claim()) + count > ClaimSpec.MAX_RESULTS) {
      return stop(way, count == 0 ? null : Rule.LIMIT);
    }
    return way.request().all() ? takeAll(ask, way, 0) : pick(ask, way, count, 0);
  }

  private Result takeAll(int ask, Way way, int index) {
    List<Pick> devices = options.of(way);
    if (index == devices.size()) {
      return startAsk(ask + 1);
    }
    if (++steps > lastStep) {
      return giveUp(way);
    }
    if (scratch.fit(devices.get(index)) instanceof Fit.Miss miss) {
      if (miss.rule() != Rule.CONSTRAINT) {
        return stop(way, null);
      }
      // This is the reason, even if another branch got further.
      stuck = null;
      stop(way, null);
      return new Broken();
    }
    scratch.push(devices.get(index));
    Result result = takeAll(ask, way, index + 1);
    scratch.pop();
    return result;
  }

  /** Picks a request's remaining devices in rising order, so that each set is tried once. */
  private Result pick(int ask, Way way, int remaining, int from) {
    if (remaining == 0) {
      return startAsk(ask + 1);
    }
    List<Pick> choices = options.of(way);
    int end = skipHopeless ? choices.size() - remaining + 1 : choices.size();
    Set<Symmetry.Likeness> failedAlike = new HashSet<>();
    for (int i = from; i < end; i++) {
      if (++steps > lastStep) {
        return giveUp(way);
      }
      Pick option = choices.get(i);
      Fit fit = scratch.fit(option);
      if (fit instanceof Fit.Failure) {
        return failure(option);
      }
      if (fit instanceof Fit.Grant
          && (failedAlike.isEmpty() || !failedAlike.contains(symmetry().likeness(option.slot())))) {
        scratch.push(option);
        Result result = pick(ask, way, remaining - 1, i + 1);
        scratch.pop();
        if (!(result instanceof NoFit)) {
          return result;
        }
        failedAlike.add(symmetry().likeness(option.slot()));
      }
    }
    return stop(way, null);
  }

  private Result stop(Way way, @Nullable Rule rule) {
    if (stuck == null || scratch.picks().size() > deepest.size()) {
      deepest = List.copyOf(scratch.picks());
      stuck = way;
      obstacle = rule;
    }
    return NO_FIT;
  }

  private Result giveUp(Way way) {
    stop(way, null);
    return new OutOfSteps();
  }

  private static Result failure(Pick option) {
    return new SelectorFailed(
        option.way(),
        option.member().offer().id(),
        requireNonNull(option.member().selected().selectorError()));
  }

  // Most searches never step back, and then have no use for it.
  private Symmetry symmetry() {
    if (symmetry == null) {
      symmetry = new Symmetry(scratch, options);
    }
    return symmetry;
  }
}
