package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.Visibility;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts the devices that one request could not have, by rule, and keeps some that it nearly could.
 */
final class Tally {
  static final int NEAREST = 3;
  private static final String OWN = "by an earlier request";

  /**
   * Why one device fell.
   *
   * @param draw the counter that is short, if that is why
   */
  record Miss(
      Member member, Rule rule, @Nullable String detail, @Nullable Gap gap, @Nullable Draw draw) {
    /** Null also where the tenant may not read the amounts. Counters may tell of any capacity. */
    @Nullable Shortfall shortfall(Visibility visibility) {
      DeviceId id = member.offer().id();
      return gap == null || !visibility.showsCapacity(id.driver(), gap.capacity())
          ? null
          : new Shortfall(
              member.offer().node(),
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

  private static final Comparator<Miss> NEAREST_FIRST =
      Comparator.comparing(Miss::rule, Comparator.reverseOrder())
          .thenComparing(
              (one, other) ->
                  one.gap() == null || other.gap() == null
                      ? 0
                      : one.gap().compareWidth(other.gap()))
          .thenComparing(Miss::member, Member::compareOrder);

  private final DeviceRequest request;
  private final Supply supply;
  private final EnumMap<Rule, Long> counts = new EnumMap<>(Rule.class);
  private final List<Miss> misses = new ArrayList<>();
  private long fitting;

  private final Way way;

  private Tally(Way way, Supply supply, long unselected) {
    this.way = way;
    this.request = way.request();
    this.supply = supply;
    count(Rule.SELECTOR, unselected);
  }

  /**
   * Over all that the search could see, group by group, so that it costs the same in a cluster of
   * any size.
   */
  static Tally ofAll(Way way, Supply supply) {
    Selection selection = way.prospects().selection();
    Tally tally = new Tally(way, supply, selection.unselected());
    for (Group group : selection.groups()) {
      tally.add(group, way.prospects().quoteOf(group));
    }
    return tally;
  }

  private void add(Group group, Fit quote) {
    RoomTree<Member> members = group.members();
    if (group.condition().earmarked()) {
      for (Member member : members.list(null, List.of(), Integer.MAX_VALUE)) {
        add(member, member.standing().within(quote), member.standing(), null);
      }
    } else if (quote instanceof Fit.Grant grant) {
      int roomy = group.countWith(grant.amounts());
      count(Rule.CAPACITY, group.size() - roomy);
      if (roomy == 0) {
        sample(
            Rule.CAPACITY,
            members.nearest(left -> group.condition().gap(request.capacity(), left), NEAREST));
      } else if (group.condition().starved()) {
        count(Rule.COUNTER, roomy);
        sample(Rule.COUNTER, members.list(null, grant.amounts(), NEAREST));
      } else {
        fitting += roomy;
      }
    } else {
      Rule rule = quote instanceof Fit.Miss miss ? miss.rule() : Rule.SELECTOR;
      count(rule, group.size());
      sample(rule, members.list(null, List.of(), NEAREST));
    }
  }

  /** Over one node, on top of the picks of the furthest attempt there. */
  static Tally ofAttempt(String node, NodeSearch.Attempt attempt, Supply supply) {
    Way way = attempt.stuck();
    Scratch scratch = attempt.scratch();
    Selection selection = way.prospects().selection();
    Tally tally = new Tally(way, supply, selection.unselectedOn(node));
    for (Member member : selection.membersOn(node)) {
      Pick option = scratch.option(way, member);
      if (scratch.picks().stream()
          .anyMatch(
              pick -> pick.way().number() == way.number() && pick.slot().equals(option.slot()))) {
        tally.fitting++;
      } else {
        Fit fit = scratch.fit(option);
        Constraint broken =
            fit instanceof Fit.Miss miss && miss.rule() == Rule.CONSTRAINT
                ? scratch.brokenConstraint(option)
                : null;
        tally.add(
            member,
            fit,
            scratch.standingOf(option),
            broken == null ? null : broken.type() + " " + broken.attribute());
      }
    }
    return tally;
  }

  private void add(Member member, Fit fit, Standing standing, @Nullable String constraint) {
    if (fit instanceof Fit.Grant) {
      fitting++;
      return;
    }
    Rule rule = fit instanceof Fit.Miss miss ? miss.rule() : Rule.SELECTOR;
    Standing blamed = standing;
    if (standing.condition().earmarked() && member.standing().fit(request) instanceof Fit.Miss) {
      // Blame the earmark only where nothing else is in the way.
      blamed = supply.standingOf(member.selected(), View.HELD);
      rule = blamed.fit(request) instanceof Fit.Miss miss ? miss.rule() : Rule.EARMARK;
    }
    count(rule, 1);
    misses.add(missOf(member, rule, blamed, constraint));
  }

  private void sample(Rule rule, List<Member> members) {
    members.forEach(member -> misses.add(missOf(member, rule, member.standing(), null)));
  }

  private Miss missOf(Member member, Rule rule, Standing standing, @Nullable String constraint) {
    if (rule == Rule.CAPACITY || rule == Rule.POLICY) {
      return new Miss(
          member, rule, null, standing.condition().gap(request.capacity(), standing.left()), null);
    }
    if (rule == Rule.COUNTER) {
      Draw draw =
          standing.draws().stream()
              .filter(each -> !each.fits())
              .max(Comparator.comparing(Tally::gapOf, Gap::compareWidth))
              .orElseThrow();
      return new Miss(member, rule, null, gapOf(draw), draw);
    }
    if (rule == Rule.HELD && member.standing().fit(request) instanceof Fit.Grant) {
      return new Miss(member, rule, OWN, null, null);
    }
    Taint taint = rule == Rule.TAINT ? standing.condition().untolerated(request) : null;
    return new Miss(member, rule, taint == null ? constraint : taint.label(), null, null);
  }

  private static Gap gapOf(Draw draw) {
    return new Gap(draw.set().name() + "/" + draw.counter(), null, draw.amount(), draw.left());
  }

  private void count(Rule rule, long devices) {
    if (devices > 0) {
      counts.merge(rule, devices, Long::sum);
    }
  }

  /**
   * Takes in what an attempt on one node showed: devices that fit on their own but not beside the
   * claim's other picks, and that node's near misses.
   */
  Tally with(Tally attempt) {
    Tally both = new Tally(way, supply, 0);
    both.counts.putAll(counts);
    both.fitting = fitting;
    both.misses.addAll(attempt.misses);
    for (Miss miss : attempt.misses) {
      if (miss.member().standing().fit(request) instanceof Fit.Grant) {
        both.fitting--;
        both.count(miss.rule(), 1);
      }
    }
    if (both.misses.isEmpty()) {
      both.misses.addAll(misses);
    }
    return both;
  }

  /** Why one selected device falls, or null if it does not. */
  @Nullable Miss missOf(Member member) {
    return member.standing().fit(request) instanceof Fit.Miss miss
        ? missOf(member, miss.rule(), member.standing(), null)
        : null;
  }

  @Nullable Shortfall shortfallOf(Miss miss) {
    return miss.shortfall(way.prospects().selection().criteria().visibility());
  }

  long fitting() {
    return fitting;
  }

  Map<Rule, Long> counts() {
    return Collections.unmodifiableMap(counts);
  }

  Map<String, Long> rejected() {
    Map<String, Long> rejected = new HashMap<>();
    counts.forEach((rule, count) -> rejected.put(rule.toString(), count));
    return rejected;
  }

  List<Miss> nearest(int limit) {
    return misses.stream()
        .filter(miss -> miss.rule() != Rule.SELECTOR)
        .sorted(NEAREST_FIRST)
        .limit(limit)
        .toList();
  }

  /**
   * The taint or constraint of the first device that fell at a rule, or how many are held only by
   * the attempt.
   */
  @Nullable String detailOf(Rule rule) {
    if (rule == Rule.HELD) {
      long own = misses.stream().filter(miss -> OWN.equals(miss.detail())).count();
      return own == 0 ? null : own == counts.getOrDefault(rule, 0L) ? OWN : own + " " + OWN;
    }
    return misses.stream()
        .filter(miss -> miss.rule() == rule)
        .min(NEAREST_FIRST)
        .map(Miss::detail)
        .orElse(null);
  }
}
