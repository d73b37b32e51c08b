package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Places one claim on the first node, by name, where all of it fits. Budgets count steps and not
 * seconds, so the same state and claim always give the same answer.
 */
public final class Allocator {
  static final long SELECTOR_STEPS = 10_000_000;
  static final long SEARCH_STEPS = 500_000;
  // One hard node must not use up the steps that an easy one after it needs.
  static final long STEPS_PER_NODE = 50_000;
  // Not charged to the claim, so that an easy one is never refused for the size of the cluster.
  static final long FREE_STEPS_PER_NODE = 250;

  private final Inventory inventory;
  private final DeviceIndex index;
  private final SelectorEngine selectors;
  private final Supplier<String> newId;

  public Allocator(
      Inventory inventory, DeviceIndex index, SelectorEngine selectors, Supplier<String> newId) {
    this.inventory = inventory;
    this.index = index;
    this.selectors = selectors;
    this.newId = newId;
  }

  public Placement place(ClaimSpec spec, @Nullable String pinned) {
    if (pinned != null && !inventory.isSchedulable(pinned)) {
      String state = inventory.find(Kind.NODE, pinned) == null ? "not registered" : "cordoned";
      String first = spec.requests().isEmpty() ? null : spec.requests().get(0).name();
      return new Placement.Denied(
          new Refusal(
              Reason.NO_FIT,
              "Node " + pinned + " is " + state + ".",
              first,
              Rule.NODE,
              pinned,
              null,
              null,
              Map.of(),
              null));
    }
    if (spec.requests().isEmpty()) {
      return new Placement.Granted(pinned, List.of());
    }
    List<Prospects> requests = new ArrayList<>();
    Refusal refusal = survey(spec, pinned, requests);
    return refusal == null
        ? search(new Demand(requests, spec.constraints()), pinned)
        : new Placement.Denied(refusal);
  }

  /** Adds each request's prospects to a list, or says why the claim cannot be searched for. */
  private @Nullable Refusal survey(
      ClaimSpec spec, @Nullable String pinned, List<Prospects> requests) {
    Map<List<String>, Selection> selections = new HashMap<>();
    long budget = SELECTOR_STEPS;
    long room = ClaimSpec.MAX_RESULTS;
    for (DeviceRequest request : spec.requests()) {
      if (request.count() > room) {
        String message =
            "Request \""
                + request.name()
                + "\" needs "
                + request.count()
                + " devices, but a claim holds at most "
                + ClaimSpec.MAX_RESULTS
                + ", which leaves it "
                + room
                + ".";
        return new Refusal(
            Reason.NO_FIT,
            message,
            request.name(),
            Rule.LIMIT,
            null,
            request.count(),
            room,
            Map.of(),
            null);
      }
      room -= request.count();
      Stored<?> stored = inventory.find(Kind.DEVICE_CLASS, request.deviceClassName());
      if (stored == null || !(stored.object() instanceof DeviceClass deviceClass)) {
        String message =
            "Request \""
                + request.name()
                + "\" names device class \""
                + request.deviceClassName()
                + "\", which has not been applied.";
        return Refusal.of(Reason.DEVICE_CLASS_NOT_FOUND, message, request.name(), Rule.CLASS);
      }
      List<String> expressions = new ArrayList<>(deviceClass.selectors());
      expressions.addAll(request.selectors());
      Selection selection = selections.get(expressions);
      if (selection == null) {
        selection = index.select(expressions, pinned, selectors, budget);
        if (selection == null) {
          String message =
              "The selectors of request \""
                  + request.name()
                  + "\" take the claim past "
                  + SELECTOR_STEPS
                  + " steps over all devices. Simplify them, or pin a node.";
          return Refusal.of(Reason.SEARCH_BUDGET_EXCEEDED, message, request.name(), Rule.SELECTOR);
        }
        selections.put(expressions, selection);
        budget -= selection.steps();
      }
      requests.add(new Prospects(request, stored.version(), selection));
    }
    return null;
  }

  private Placement search(Demand demand, @Nullable String pinned) {
    List<Prospects> requests = demand.requests();
    long budget = SEARCH_STEPS;
    String undecided = null;
    String nearest = null;
    long bestProgress = -1;
    for (String node = nodeFrom("", requests, ClaimSpec.MAX_RESULTS);
        node != null;
        node = nodeFrom(node + '\0', requests, ClaimSpec.MAX_RESULTS)) {
      NodeSearch search = new NodeSearch(node, demand, Math.min(budget, STEPS_PER_NODE));
      NodeSearch.Result result = search.run();
      budget -= Math.max(0, search.steps() - FREE_STEPS_PER_NODE);
      if (result instanceof NodeSearch.Found found) {
        return new Placement.Granted(
            node,
            found.picks().stream()
                .map(pick -> shareOf(pick, requests.get(pick.request())))
                .toList());
      } else if (result instanceof NodeSearch.SelectorFailed failed) {
        String message =
            "A selector of request \""
                + failed.request()
                + "\" failed on device "
                + failed.device()
                + ": "
                + failed.message();
        return new Placement.Denied(
            Refusal.of(Reason.SELECTOR_ERROR, message, failed.request(), Rule.SELECTOR));
      } else if (result instanceof NodeSearch.OutOfSteps) {
        undecided = requireNonNullElse(undecided, node);
        if (budget <= 0) {
          break;
        }
      } else if (search.progress() > bestProgress) {
        bestProgress = search.progress();
        nearest = node;
      }
    }
    if (undecided != null) {
      return new Placement.Denied(
          Refusal.of(
              Reason.SEARCH_BUDGET_EXCEEDED,
              "The search ran out of steps on node "
                  + undecided
                  + ", so there may be room. Pin a node, or use fewer requests and constraints."));
    }
    return new Placement.Denied(explain(demand, nearest, pinned));
  }

  /**
   * The next node that may have enough for every request, or has a device on which a selector
   * fails.
   *
   * @param enough so many devices will do, even for a request that asks for more
   */
  private static @Nullable String nodeFrom(String name, List<Prospects> requests, int enough) {
    String candidate = name;
    int agreed = 0;
    for (int i = 0; candidate != null && agreed < requests.size(); i = (i + 1) % requests.size()) {
      Prospects prospects = requests.get(i);
      String next =
          prospects.fittingNodeFrom(candidate, Math.min(enough, prospects.request().count()));
      agreed = candidate.equals(next) ? agreed + 1 : 1;
      candidate = next;
    }
    for (Prospects prospects : requests) {
      candidate = Prospects.earlier(candidate, prospects.failingNodeFrom(name));
    }
    return candidate;
  }

  private static Refusal explain(Demand demand, @Nullable String nearest, @Nullable String pinned) {
    List<Prospects> requests = demand.requests();
    for (Prospects prospects : requests) {
      if (prospects.fittingNodeFrom("", 1) == null && prospects.failingNodeFrom("") == null) {
        return Tally.ofRequest(prospects, pinned);
      }
    }
    String node = nearest;
    for (int enough = ClaimSpec.MAX_RESULTS; node == null && enough > 0; enough--) {
      node = nodeFrom("", requests, enough);
    }
    if (node == null) {
      node = requireNonNull(requests.get(0).fittingNodeFrom("", 1));
    }
    return Tally.ofAttempt(
        node, requests, new NodeSearch(node, demand, STEPS_PER_NODE).furthestAttempt());
  }

  private Share shareOf(Pick pick, Prospects prospects) {
    DeviceRequest request = prospects.request();
    Offer offer = pick.member().offer();
    DeviceId id = offer.id();
    Device device = offer.device();
    // From the device itself: its group may have been founded by one that writes 1Gi as 1073741824.
    Map<String, Quantity> granted = Condition.of(offer, null).granted(request.capacity());
    return new Share(
        newId.get(),
        request.name(),
        request.deviceClassName(),
        id.driver(),
        id.pool(),
        id.device(),
        device.hardwareId(),
        device.allowMultipleAllocations(),
        request.capacity(),
        granted,
        offer.sliceVersion(),
        prospects.classVersion());
  }
}
