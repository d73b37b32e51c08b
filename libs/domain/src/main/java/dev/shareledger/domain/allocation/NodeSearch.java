package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Selection.Member;
import dev.shareledger.domain.claim.Constraint;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.DeviceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search of one node for one claim. The first complete solution in device order wins.
 * It skips only branches that are sure to fail, so it finds a solution whenever one exists and the
 * budget lasts.
 */
final class NodeSearch {
  /** How a search ended. */
  sealed interface Result {}

  record Found(List<Pick> picks) implements Result {}

  record NoFit() implements Result {}

  record OutOfSteps() implements Result {}

  record SelectorFailed(String request, DeviceId device, String message) implements Result {}

  private static final Result NO_FIT = new NoFit();

  private final List<Prospects> requests;
  private final List<Constraint> constraints;
  private final Scratch scratch;
  private final List<List<Member>> candidates = new ArrayList<>();
  private final Set<Object> deadEnds = new HashSet<>();
  private final Map<DeviceId, Integer> kinds = new HashMap<>();
  private final long budget;
  private boolean selectorFails;
  private boolean skipHopeless;
  private long steps;
  private List<Pick> deepest = List.of();

  NodeSearch(String node, List<Prospects> requests, List<Constraint> constraints, long budget) {
    this.requests = requests;
    this.constraints = constraints;
    this.scratch = new Scratch(requests, constraints);
    this.budget = budget;
    for (Prospects prospects : requests) {
      List<Member> usable = new ArrayList<>();
      for (Member member : prospects.selection().membersOn(node)) {
        Fit fit = prospects.fitOf(member.group());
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
    return skipHopeless && !hasEnoughDevices() ? NO_FIT : startRequest(0);
  }

  /** The most that can be placed before the claim fails here, for explaining a refusal. */
  Scratch furthestAttempt() {
    startRequest(0);
    Scratch attempt = new Scratch(requests, constraints);
    deepest.forEach(attempt::push);
    return attempt;
  }

  long steps() {
    return steps;
  }

  /** Grows with how near this node came. */
  long progress() {
    long progress = deepest.size();
    for (int request = 0; request < requests.size(); request++) {
      progress += Math.min(countOf(request), candidates.get(request).size());
    }
    return progress;
  }

  private boolean hasEnoughDevices() {
    for (int request = 0; request < requests.size(); request++) {
      if (candidates.get(request).size() < countOf(request)) {
        return false;
      }
    }
    return constraints.stream()
        .allMatch(
            constraint ->
                constraint.type() == Constraint.Type.MATCH || hasEnoughValues(constraint));
  }

  private boolean hasEnoughValues(Constraint distinct) {
    Set<@Nullable Attribute> values = new HashSet<>();
    long wanted = 0;
    for (int request = 0; request < requests.size(); request++) {
      if (scratch.binds(distinct, request)) {
        wanted += countOf(request);
        candidates
            .get(request)
            .forEach(member -> values.add(Scratch.valueOf(distinct, member.offer())));
      }
    }
    values.remove(null);
    return values.size() >= wanted;
  }

  private Result startRequest(int request) {
    if (request == requests.size()) {
      return new Found(List.copyOf(scratch.picks()));
    }
    if (!deadEnds.isEmpty() && deadEnds.contains(outlook())) {
      return NO_FIT;
    }
    Result result = pick(request, countOf(request), 0);
    if (result instanceof NoFit) {
      deadEnds.add(outlook());
    }
    return result;
  }

  private Object outlook() {
    steps += scratch.picks().size();
    return scratch.outlook();
  }

  /** Picks a request's remaining devices in rising order, so that each set is tried once. */
  private Result pick(int request, long remaining, int from) {
    if (remaining == 0) {
      return startRequest(request + 1);
    }
    List<Member> members = candidates.get(request);
    long end = skipHopeless ? members.size() - remaining + 1 : members.size();
    Set<Object> failedAlike = new HashSet<>();
    for (int i = from; i < end; i++) {
      if (++steps > budget) {
        return new OutOfSteps();
      }
      Member member = members.get(i);
      Fit fit = scratch.fit(request, member);
      if (fit instanceof Fit.Failure failure) {
        return new SelectorFailed(
            requests.get(request).request().name(), member.offer().id(), failure.message());
      }
      if (fit instanceof Fit.Grant grant
          && (failedAlike.isEmpty() || !failedAlike.contains(likeness(member)))) {
        scratch.push(new Pick(request, member.offer(), grant.amounts()));
        if (scratch.picks().size() > deepest.size()) {
          deepest = List.copyOf(scratch.picks());
        }
        Result result = pick(request, remaining - 1, i + 1);
        scratch.pop();
        if (!(result instanceof NoFit)) {
          return result;
        }
        failedAlike.add(likeness(member));
      }
    }
    return NO_FIT;
  }

  /** Equal for two devices that could swap places in any solution from here on. */
  private Object likeness(Member member) {
    if (kinds.isEmpty()) {
      classifyDevices();
    }
    return List.of(requireNonNull(kinds.get(member.offer().id())), scratch.usageOf(member));
  }

  private void classifyDevices() {
    Map<DeviceId, List<@Nullable Object>> traits = new HashMap<>();
    for (int request = 0; request < requests.size(); request++) {
      for (Member member : candidates.get(request)) {
        List<@Nullable Object> known =
            traits.computeIfAbsent(member.offer().id(), unused -> new ArrayList<>());
        if (known.isEmpty()) {
          constraints.forEach(constraint -> known.add(Scratch.valueOf(constraint, member.offer())));
        }
        known.add(request);
        known.add(member.group());
      }
    }
    Map<Object, Integer> numbers = new HashMap<>();
    traits.forEach(
        (device, known) ->
            kinds.put(device, numbers.computeIfAbsent(known, unused -> numbers.size())));
  }

  private long countOf(int request) {
    return requests.get(request).request().count();
  }
}
