package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search of one node for one claim. The first complete solution in device order wins.
 * It skips only branches that are sure to fail, so it finds a solution whenever one exists and the
 * budget lasts. It is run once.
 */
final class NodeSearch {
  /** How a search ended. */
  sealed interface Result {}

  record Found(List<Pick> picks) implements Result {}

  record NoFit() implements Result {}

  record OutOfSteps() implements Result {}

  record SelectorFailed(String request, DeviceId device, String message) implements Result {}

  private static final Result NO_FIT = new NoFit();

  private final Demand demand;
  private final Scratch scratch;
  private final List<List<Member>> candidates = new ArrayList<>();
  private final List<List<Pick>> options = new ArrayList<>();
  private final Set<Object> deadEnds = new HashSet<>();
  private final long budget;
  private @Nullable Symmetry symmetry;
  private boolean selectorFails;
  private boolean skipHopeless;
  private long steps;
  private List<Pick> deepest = List.of();

  NodeSearch(String node, Demand demand, long budget) {
    this.demand = demand;
    this.scratch = new Scratch(demand);
    this.budget = budget;
    for (Prospects prospects : demand.requests()) {
      List<Member> usable = new ArrayList<>();
      for (Member member : prospects.selection().membersOn(node)) {
        Fit fit = prospects.quoteOf(member.group()).within(member.left());
        selectorFails |= fit instanceof Fit.Failure;
        if (!(fit instanceof Fit.Miss)) {
          usable.add(member);
        }
      }
      candidates.add(usable);
    }
  }

  Result run() {
    // A shortcut could hide a failing selector that the plain search would reach.
    skipHopeless = !selectorFails;
    for (int request = 0; skipHopeless && request < candidates.size(); request++) {
      if (candidates.get(request).size() < demand.countOf(request)) {
        return NO_FIT;
      }
    }
    listOptions();
    return skipHopeless && !Pigeonholes.suffice(demand, scratch, options)
        ? NO_FIT
        : startRequest(0);
  }

  /** The most that can be placed before the claim fails here, for explaining a refusal. */
  Scratch furthestAttempt() {
    listOptions();
    startRequest(0);
    deepest.forEach(scratch::push);
    return scratch;
  }

  private void listOptions() {
    for (List<Member> members : candidates) {
      List<Pick> ofRequest = new ArrayList<>(members.size());
      members.forEach(member -> ofRequest.add(scratch.option(options.size(), member)));
      options.add(ofRequest);
    }
  }

  long steps() {
    return steps;
  }

  /** Grows with how near this node came: first by devices on offer, then by devices placed. */
  long progress() {
    long offered = 0;
    for (int request = 0; request < candidates.size(); request++) {
      offered += Math.min(demand.countOf(request), candidates.get(request).size());
    }
    return (offered << Integer.SIZE) + deepest.size();
  }

  private Result startRequest(int request) {
    if (request == options.size()) {
      return new Found(List.copyOf(scratch.picks()));
    }
    Object known = deadEnds.isEmpty() ? null : outlook(request);
    if (deadEnds.contains(known)) {
      return NO_FIT;
    }
    Result result = pick(request, demand.countOf(request), 0);
    if (result instanceof NoFit && request > 0) {
      deadEnds.add(known == null ? outlook(request) : known);
    }
    return result;
  }

  private Object outlook(int request) {
    steps += scratch.picks().size();
    return symmetry().outlook(request);
  }

  /** Picks a request's remaining devices in rising order, so that each set is tried once. */
  private Result pick(int request, long remaining, int from) {
    if (remaining == 0) {
      return startRequest(request + 1);
    }
    List<Pick> choices = options.get(request);
    long end = skipHopeless ? choices.size() - remaining + 1 : choices.size();
    Set<Object> failedAlike = new HashSet<>();
    for (int i = from; i < end; i++) {
      if (++steps > budget) {
        return new OutOfSteps();
      }
      Pick option = choices.get(i);
      Fit fit = scratch.fit(option);
      if (fit instanceof Fit.Failure) {
        return new SelectorFailed(
            demand.requests().get(request).request().name(),
            option.member().offer().id(),
            requireNonNull(option.member().selectorError()));
      }
      if (fit instanceof Fit.Grant
          && (failedAlike.isEmpty() || !failedAlike.contains(symmetry().likeness(option.slot())))) {
        scratch.push(option);
        if (scratch.picks().size() > deepest.size()) {
          deepest = List.copyOf(scratch.picks());
        }
        Result result = pick(request, remaining - 1, i + 1);
        scratch.pop();
        if (!(result instanceof NoFit)) {
          return result;
        }
        failedAlike.add(symmetry().likeness(option.slot()));
      }
    }
    return NO_FIT;
  }

  // Most searches never step back, and then have no use for it.
  private Symmetry symmetry() {
    if (symmetry == null) {
      symmetry = new Symmetry(scratch, options);
    }
    return symmetry;
  }
}
