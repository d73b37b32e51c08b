package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the devices that one request could not have, by rule, and words the refusal. */
final class Tally {
  private record Near(Member member, Gap gap) {}

  private static final Comparator<Near> NEAREST_FIRST =
      Comparator.comparing(Near::gap, Gap::compareWidth)
          .thenComparing(Near::member, Member::compareOrder);

  private final DeviceRequest request;
  private final EnumMap<Rule, Long> counts = new EnumMap<>(Rule.class);
  private final Map<Rule, Near> nearest = new EnumMap<>(Rule.class);
  private @Nullable Constraint constraint;

  private Tally(DeviceRequest request, long unselected) {
    this.request = request;
    if (unselected > 0) {
      counts.put(Rule.SELECTOR, unselected);
    }
  }

  /**
   * For a request that no device fits, in the whole cluster or on the node that it is pinned to.
   */
  static Refusal ofRequest(Prospects prospects, @Nullable String pinned) {
    Selection selection = prospects.selection();
    Tally tally = new Tally(prospects.request(), selection.unselected());
    Map<String, Quantity> requested = prospects.request().capacity();
    for (Group group : selection.groups()) {
      Rule rule = prospects.quoteOf(group) instanceof Fit.Miss miss ? miss.rule() : Rule.CAPACITY;
      Member nearest =
          rule == Rule.CAPACITY
              ? group.nearest(left -> group.condition().gap(requested, left))
              : requireNonNull(group.firstFrom("", List.of()));
      tally.add(rule, nearest, nearest.left(), group.size());
    }
    return tally.refusal(pinned, 0);
  }

  /** For a claim that fits no node: where the furthest attempt on one node came to a stop. */
  static Refusal ofAttempt(String node, List<Prospects> requests, Scratch attempt) {
    int stuck = 0;
    long placed = attempt.picks().size();
    while (placed >= requests.get(stuck).request().count()) {
      placed -= requests.get(stuck++).request().count();
    }
    int request = stuck;
    Selection selection = requests.get(request).selection();
    Tally tally = new Tally(requests.get(request).request(), selection.unselectedOn(node));
    for (Member member : selection.membersOn(node)) {
      Pick option = attempt.option(request, member);
      if (!attempt.picks().contains(option) && attempt.fit(option) instanceof Fit.Miss miss) {
        tally.add(miss.rule(), member, option.slot().left(), 1);
        if (miss.rule() == Rule.CONSTRAINT && tally.constraint == null) {
          tally.constraint = attempt.brokenConstraint(option);
        }
      }
    }
    return tally.refusal(node, placed);
  }

  private void add(Rule rule, Member member, List<Quantity> left, long devices) {
    counts.merge(rule, devices, Long::sum);
    if (rule == Rule.CAPACITY || rule == Rule.POLICY) {
      Gap gap = requireNonNull(Condition.of(member.offer(), null).gap(request.capacity(), left));
      nearest.merge(
          rule,
          new Near(member, gap),
          (one, other) -> NEAREST_FIRST.compare(one, other) <= 0 ? one : other);
    }
  }

  private Refusal refusal(@Nullable String node, long found) {
    // The rule to name is the last one that any device reached.
    Rule rule = counts.keySet().stream().max(Comparator.naturalOrder()).orElse(Rule.SELECTOR);
    if (rule == Rule.SELECTOR && found > 0) {
      rule = Rule.COUNT;
    }
    Near near = nearest.get(rule);
    Shortfall shortfall = near == null ? null : shortfallOf(near);
    Map<String, Long> rejected = new HashMap<>();
    counts.forEach((each, count) -> rejected.put(each.toString(), count));
    String message =
        summary(node, found) + (shortfall == null ? "" : " " + describe(rule, shortfall));
    return new Refusal(
        Reason.NO_FIT,
        message,
        request.name(),
        rule,
        node,
        request.count(),
        found,
        rejected,
        shortfall);
  }

  private String summary(@Nullable String node, long found) {
    List<String> causes = new ArrayList<>();
    counts.forEach(
        (rule, count) ->
            causes.add(
                count
                    + " "
                    + rule.phrase()
                    + (rule == Rule.CONSTRAINT && constraint != null
                        ? " (" + constraint.type() + " " + constraint.attribute() + ")"
                        : "")));
    if (causes.isEmpty()) {
      causes.add(found == 0 ? "no devices are published" : "there are no others");
    }
    return "Request \""
        + request.name()
        + "\" needs "
        + request.count()
        + (request.count() == 1 ? " device" : " devices")
        + " of class \""
        + request.deviceClassName()
        + "\" and found "
        + found
        + (node == null ? "" : " on node " + node)
        + ": "
        + String.join(", ", causes)
        + ".";
  }

  private static String describe(Rule rule, Shortfall gap) {
    String device = "The nearest is " + gap.device() + " on " + gap.node();
    return rule == Rule.POLICY
        ? device
            + ", whose policy allows at most "
            + gap.available()
            + " of "
            + gap.capacity()
            + ": "
            + gap.needed()
            + " is "
            + gap.shortBy()
            + " too much."
        : device
            + ", with "
            + gap.available()
            + " of "
            + gap.capacity()
            + " left where "
            + gap.needed()
            + " is needed: "
            + gap.shortBy()
            + " short.";
  }

  private static Shortfall shortfallOf(Near near) {
    DeviceId id = near.member().offer().id();
    Gap gap = near.gap();
    return new Shortfall(
        near.member().offer().node(),
        id.driver(),
        id.pool(),
        id.device(),
        gap.capacity(),
        gap.requested(),
        gap.needed(),
        gap.available().max(Quantity.ZERO),
        gap.shortBy());
  }
}
