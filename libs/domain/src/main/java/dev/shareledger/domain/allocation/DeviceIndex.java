package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.refusal.Rule;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is free, arranged so that a claim with selectors seen before visits no device that it does
 * not need. It is derived from the parts, and must be told of every change to them.
 */
public final class DeviceIndex {
  private static final int MAX_SELECTIONS = 256;
  private static final int MAX_WEIGHT = 500_000;

  private final Inventory inventory;
  private final Claims claims;
  private final DeviceCatalog catalog = new DeviceCatalog();
  private final Map<List<String>, Selection> leastRecentFirst =
      new LinkedHashMap<>(16, 0.75f, true);

  public DeviceIndex(Inventory inventory, Claims claims) {
    this.inventory = inventory;
    this.claims = claims;
  }

  public void objectChanged(@Nullable Stored<?> before, @Nullable Stored<?> after) {
    if (before != null && before.object() instanceof ResourceSlice slice) {
      catalog.remove(slice);
    }
    if (after != null && after.object() instanceof ResourceSlice slice) {
      catalog.put(slice, after.version());
    }
    Stored<?> either = after == null ? before : after;
    if (either != null && either.object() instanceof Node node) {
      nodeChanged(node.name());
    }
  }

  public void usageChanged(Claim claim) {
    for (Share share : claim.shares()) {
      DeviceId device = share.deviceId();
      leastRecentFirst.values().forEach(selection -> selection.usageChanged(device));
    }
  }

  private void nodeChanged(String node) {
    leastRecentFirst.values().forEach(selection -> selection.nodeChanged(node));
    trim();
  }

  /** The devices that pass the selectors, on one node or all; null if that costs too many steps. */
  @Nullable Selection select(
      List<String> selectors, @Nullable String node, SelectorEngine engine, long budget) {
    catalog.resolve(this::nodeChanged);
    Selection selection =
        node == null ? leastRecentFirst.get(selectors) : new Selection(selectors, List.of(node));
    if (selection == null) {
      selection = new Selection(selectors, catalog.nodes());
      leastRecentFirst.put(selectors, selection);
    }
    boolean withinBudget = selection.refresh(this, engine, budget);
    trim();
    return withinBudget ? selection : null;
  }

  /** Selections grow with the fleet, and idle ones with every node that comes and goes. */
  private void trim() {
    long weight = 0;
    for (Selection selection : leastRecentFirst.values()) {
      weight += selection.weight();
    }
    Iterator<Selection> oldest = leastRecentFirst.values().iterator();
    // The newest stays, so that a fleet past the limit is not selected afresh for every claim.
    while (leastRecentFirst.size() > (weight > MAX_WEIGHT ? 1 : MAX_SELECTIONS)) {
      weight -= oldest.next().weight();
      oldest.remove();
    }
  }

  List<Offer> offersOn(String node) {
    return catalog.offersOn(node);
  }

  DeviceUsage usageOf(DeviceId device) {
    return claims.usageOf(device);
  }

  Condition conditionOf(Offer offer, DeviceUsage usage, boolean selectorFailed) {
    // Either kind of holder may date from when the device was of the other kind.
    boolean held =
        offer.device().allowMultipleAllocations() ? usage.wholeHolders() > 0 : !usage.isEmpty();
    Rule obstacle = null;
    if (!inventory.isSchedulable(offer.node())) {
      obstacle = Rule.NODE;
    } else if (!offer.poolUsable()) {
      obstacle = Rule.POOL;
    } else if (held) {
      obstacle = Rule.HELD;
    } else if (selectorFailed) {
      obstacle = Rule.SELECTOR;
    }
    return Condition.of(offer, obstacle);
  }
}
