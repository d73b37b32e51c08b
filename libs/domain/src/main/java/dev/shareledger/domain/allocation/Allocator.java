package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Places the claims of one command, under one budget. What it is told to assume or to lift holds
 * for its later searches, and is undone when it is closed.
 */
public final class Allocator implements AutoCloseable {
  private final DeviceIndex index;
  private final Inventory inventory;
  private final SelectorEngine selectors;
  private final Supplier<String> newId;
  private final NodeChoice usualChoice;
  private final List<Share> assumed = new ArrayList<>();
  private final List<Earmark> lifted = new ArrayList<>();
  private final List<Earmark> laid = new ArrayList<>();
  private final Budget budget = new Budget();

  private Tenant tenant = Tenant.NOBODY;

  public Allocator(
      DeviceIndex index, SelectorEngine selectors, Supplier<String> newId, NodeChoice usualChoice) {
    this.index = index;
    this.inventory = index.supply().inventory();
    this.selectors = selectors;
    this.newId = newId;
    this.usualChoice = usualChoice;
  }

  /** Whose claims the following searches are for. */
  public void actFor(Tenant other) {
    tenant = other;
  }

  /** Places claims together on one node, or explains why not. */
  public Placement place(List<ClaimSpec> claims, @Nullable String pinned) {
    String closure = pinned == null ? null : index.supply().closureOf(pinned);
    if (pinned != null && closure != null) {
      Rule rule = inventory.isSchedulable(pinned) ? Rule.LOST : Rule.NODE;
      return new Placement.Denied(0, Refusals.closedNode(claims.get(0), pinned, closure, rule));
    }
    return place(claims, pinned == null ? null : Set.of(pinned), true, null);
  }

  /**
   * The same without the work of an explanation.
   *
   * @param nodes null for any
   */
  public Placement tryOn(List<ClaimSpec> claims, @Nullable Set<String> nodes) {
    return place(claims, nodes, false, null);
  }

  /**
   * The same among the nodes that pass a filter, for claims of which one at least has a request.
   */
  public Placement tryWhere(
      List<ClaimSpec> claims, @Nullable Set<String> nodes, NodeFilter filter) {
    return place(claims, nodes, false, filter);
  }

  private Placement place(
      List<ClaimSpec> claims,
      @Nullable Set<String> nodes,
      boolean explain,
      @Nullable NodeFilter filter) {
    if (claims.stream().allMatch(claim -> claim.requests().isEmpty())) {
      String node =
          nodes == null
              ? null
              : nodes.stream()
                  .filter(index.supply()::isOpen)
                  .min(Comparator.naturalOrder())
                  .orElse(null);
      return nodes != null && node == null
          ? Refusals.UNEXPLAINED
          : Grants.of(claims, node, List.of(), newId);
    }
    Survey.Result survey =
        new Survey(index, selectors, budget, tenant)
            .of(claims, new Scope(nodes, choiceFor(claims), View.NOW));
    Demand demand = survey.demand();
    if (demand == null) {
      return requireNonNull(survey.denied());
    }
    ClusterSearch.Result result = new ClusterSearch(demand, index, budget, filter).run();
    if (result instanceof ClusterSearch.Found found) {
      return Grants.of(claims, found.node(), found.picks(), newId);
    }
    if (result instanceof ClusterSearch.NoFit missed) {
      return explain
          ? new Explainer(demand, index).explain(missed.nearest())
          : Refusals.UNEXPLAINED;
    }
    return ((ClusterSearch.Stopped) result).denied();
  }

  /** That of the first request whose class has one, else the cluster's. */
  NodeChoice choiceFor(List<ClaimSpec> claims) {
    for (ClaimSpec claim : claims) {
      for (DeviceRequest request : claim.requests()) {
        DeviceClass deviceClass =
            inventory.find(Kind.DEVICE_CLASS, request.deviceClassName(), DeviceClass.class);
        if (deviceClass != null && deviceClass.nodeChoice() != null) {
          return deviceClass.nodeChoice();
        }
      }
    }
    return usualChoice;
  }

  /** Finds room that would fit a claim if its holders left. */
  public Scout scout(ClaimSpec claim) {
    return new Scout(claim, index, walk());
  }

  /** Places claims on any nodes, all of them or none. */
  public Placement placeApart(List<ClaimSpec> claims) {
    return new Packer(claims, this).run();
  }

  Walk walk() {
    return new Walk(index, new Survey(index, selectors, budget, tenant), budget);
  }

  /** Lets the next search look at one node at least, however much the earlier ones have spent. */
  public void topUp() {
    budget.topUp();
  }

  /** Counts shares as held. */
  public void assume(List<Share> shares) {
    shares.forEach(share -> index.supply().holdings().assume(share, tenant.namespace()));
    index.usageChanged(shares);
    assumed.addAll(shares);
  }

  /** Takes back all that was assumed. */
  void retract() {
    assumed.forEach(index.supply().holdings()::retract);
    index.usageChanged(assumed);
    assumed.clear();
  }

  /** Leaves an earmark out of account. */
  public void lift(Earmark earmark) {
    index.earmarkChanged(earmark, false);
    lifted.add(earmark);
  }

  /** Takes an earmark into account. */
  public void lay(Earmark earmark) {
    index.earmarkChanged(earmark, true);
    laid.add(earmark);
  }

  /** Runs a search as if some earmarks were lifted, others were laid, and these claims had left. */
  public <T extends @Nullable Object> T supposing(
      List<Earmark> without, List<Earmark> with, List<Claim> gone, Supplier<T> search) {
    suppose(without, with, gone, true);
    try {
      return search.get();
    } finally {
      suppose(without, with, gone, false);
    }
  }

  private void suppose(List<Earmark> without, List<Earmark> with, List<Claim> gone, boolean begin) {
    without.forEach(earmark -> index.earmarkChanged(earmark, !begin));
    with.forEach(earmark -> index.earmarkChanged(earmark, begin));
    for (Claim claim : gone) {
      index.supply().holdings().setVacated(claim, begin);
      index.usageChanged(claim.charged());
    }
  }

  /**
   * By name: no node from this one up to the answer could serve these claims, even if every holder
   * left. Null if no later one could.
   */
  public @Nullable String possibleFrom(List<ClaimSpec> claims, String node) {
    Demand demand =
        new Survey(index, selectors, budget, tenant)
            .of(claims, new Scope(null, NodeChoice.FIRST, View.IDLE))
            .demand();
    return demand == null
        ? null
        : new Candidates(demand, index.caches().orderOf(NodeChoice.FIRST))
            .within(Integer.MAX_VALUE, node, Integer.MAX_VALUE);
  }

  @Override
  public void close() {
    retract();
    laid.forEach(earmark -> index.earmarkChanged(earmark, false));
    lifted.forEach(earmark -> index.earmarkChanged(earmark, true));
    index.caches().forgetNarrow();
  }
}
