package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.refusal.Shortfall;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words of the allocator's refusals. */
final class Refusals {
  static final Placement.Denied UNEXPLAINED =
      new Placement.Denied(0, Refusal.of(Reason.NO_FIT, "It does not fit."));

  private Refusals() {}

  private static String title(DeviceRequest request) {
    return "Request \"" + request.name() + "\"";
  }

  static Refusal closedNode(ClaimSpec claim, String node, String closure, Rule rule) {
    String first = claim.requests().isEmpty() ? null : claim.requests().get(0).name();
    String message = "Node " + node + " is " + closure + ".";
    return new Refusal(Reason.NO_FIT, message, first, rule, node, null, null, Map.of(), null);
  }

  static Refusal noClass(DeviceRequest request) {
    String message =
        title(request)
            + " names device class \""
            + request.deviceClassName()
            + "\", which has not been applied.";
    return Refusal.of(Reason.DEVICE_CLASS_NOT_FOUND, message, request.name(), Rule.CLASS);
  }

  static Refusal tooManyDevices(
      DeviceRequest request, long wanted, long room, @Nullable String node) {
    String message =
        title(request)
            + " needs "
            + wanted
            + " devices"
            + on(node)
            + ", but a claim holds at most "
            + ClaimSpec.MAX_RESULTS
            + ", which leaves it "
            + room
            + ".";
    return new Refusal(
        Reason.NO_FIT, message, request.name(), Rule.LIMIT, node, wanted, room, Map.of(), null);
  }

  static Refusal tooMuchConfig(int entries) {
    return Refusal.of(
        Reason.LIMIT_EXCEEDED,
        "The claim and its classes have "
            + entries
            + " config entries together, but an allocation holds at most "
            + AllocatedConfig.MAX
            + ".");
  }

  static Refusal costlySelectors(DeviceRequest request) {
    String message =
        "The selectors of request \""
            + request.name()
            + "\" take the claim past "
            + Budget.SELECTOR_STEPS
            + " steps over all devices. Simplify them, or pin a node.";
    return Refusal.of(Reason.SEARCH_BUDGET_EXCEEDED, message, request.name(), Rule.SELECTOR);
  }

  static Refusal outOfSteps(String node) {
    return Refusal.of(
        Reason.SEARCH_BUDGET_EXCEEDED,
        "The search ran out of steps on node "
            + node
            + ", so there may be room. Pin a node, or use fewer requests and constraints.");
  }

  static Refusal selectorError(NodeSearch.SelectorFailed failed) {
    String request = failed.way().request().name();
    String message =
        "A selector of request \""
            + request
            + "\" failed on device "
            + failed.device()
            + ": "
            + failed.message();
    return Refusal.of(Reason.SELECTOR_ERROR, message, request, Rule.SELECTOR);
  }

  static Refusal unsettledPool(DeviceRequest request, String node) {
    String message =
        title(request)
            + " asks for all devices, but node "
            + node
            + " reaches a pool that is incomplete or invalid, so nobody knows how many that is.";
    return new Refusal(
        Reason.NO_FIT, message, request.name(), Rule.POOL, node, null, null, Map.of(), null);
  }

  static Refusal noNode(DeviceRequest request) {
    String message =
        title(request)
            + " has devices that fit, but no node that takes claims was found to reach them.";
    return Refusal.of(Reason.NO_FIT, message, request.name(), Rule.NODE);
  }

  /** For a claim that fits on its own, but not after the command's earlier claims. */
  static Refusal besideOthers(Refusal refusal, boolean undecided) {
    return undecided
        ? refusal.reworded(
            Reason.SEARCH_BUDGET_EXCEEDED,
            "It fits on its own but not after the claims before it, and the search for another way to place them ran out of steps, so there may be room. ",
            refusal.requests())
        : refusal.reworded(
            Reason.NO_FIT,
            "It fits on its own, but not beside the command's other claims. ",
            refusal.requests());
  }

  /** Words a count of devices by rule. */
  static Refusal of(DeviceRequest request, @Nullable String node, long found, Tally tally) {
    // The rule to name is the last one that any device reached.
    Rule rule =
        tally.counts().keySet().stream().max(Comparator.naturalOrder()).orElse(Rule.SELECTOR);
    if (rule == Rule.SELECTOR && found > 0) {
      rule = Rule.COUNT;
    }
    List<Tally.Miss> misses = tally.nearest(1);
    Tally.Miss first = misses.isEmpty() ? null : misses.get(0);
    Shortfall shortfall = first == null ? null : tally.shortfallOf(first);
    String amount =
        request.all()
            ? "all devices"
            : request.count() + (request.count() == 1 ? " device" : " devices");
    String message =
        title(request)
            + " needs "
            + amount
            + " of class \""
            + request.deviceClassName()
            + "\" and found "
            + found
            + on(node)
            + ": "
            + causes(tally, found)
            + "."
            + (shortfall == null ? "" : " " + describe(rule, shortfall));
    return new Refusal(
        Reason.NO_FIT,
        message,
        request.name(),
        rule,
        node,
        request.all() ? null : request.count(),
        found,
        tally.rejected(),
        shortfall);
  }

  private static String on(@Nullable String node) {
    return node == null ? "" : " on node " + node;
  }

  private static String causes(Tally tally, long found) {
    List<String> causes = new ArrayList<>();
    tally
        .counts()
        .forEach(
            (rule, count) -> {
              String detail = tally.detailOf(rule);
              causes.add(count + " " + rule.phrase() + (detail == null ? "" : " (" + detail + ")"));
            });
    if (causes.isEmpty()) {
      return found == 0 ? "no devices are published" : "there are no others";
    }
    return String.join(", ", causes);
  }

  /** What to add if one of these devices is held by shares that have ended or cannot be seen. */
  static String lingering(List<NearMiss> misses) {
    return misses.stream()
        .filter(miss -> miss.lingering() > 0)
        .findFirst()
        .map(
            miss ->
                " Device "
                    + miss.device()
                    + (miss.node() == null ? " in pool " + miss.pool() : " on " + miss.node())
                    + " is still charged for the grant of event "
                    + miss.heldBy().get(0)
                    + ", whose share is Releasing or Unknown: it is free once its driver reports Removed, or its node is fenced.")
        .orElse("");
  }

  private static String describe(Rule rule, Shortfall gap) {
    String device =
        "The nearest is "
            + gap.device()
            + (gap.node() == null ? " in pool " + gap.pool() : " on " + gap.node());
    if (rule == Rule.POLICY) {
      return device
          + ", whose policy allows at most "
          + gap.available()
          + " of "
          + gap.capacity()
          + ": "
          + gap.needed()
          + " is "
          + gap.shortBy()
          + " too much.";
    }
    return device
        + ", with "
        + gap.available()
        + " of "
        + (rule == Rule.COUNTER ? "counter " : "")
        + gap.capacity()
        + " left where "
        + gap.needed()
        + " is needed: "
        + gap.shortBy()
        + " short.";
  }
}
