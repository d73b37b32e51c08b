package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.refusal.Rule;
import java.util.List;
import java.util.stream.Stream;

/** All that is known of the devices, whatever a claim selects. */
final class Supply {
  private final Inventory inventory;
  private final DeviceCatalog catalog = new DeviceCatalog();
  private final Holdings holdings;
  private final Counters counters;
  private final Overlays overlays;

  Supply(Inventory inventory, Claims claims) {
    this.inventory = inventory;
    this.holdings = new Holdings(claims);
    this.counters = new Counters(catalog, holdings);
    this.overlays = new Overlays(inventory);
  }

  Inventory inventory() {
    return inventory;
  }

  DeviceCatalog catalog() {
    return catalog;
  }

  Holdings holdings() {
    return holdings;
  }

  Counters counters() {
    return counters;
  }

  Overlays overlays() {
    return overlays;
  }

  /** The sites besides its own that a node reaches, in no order. */
  List<String> sharedSitesOf(String node) {
    if (!catalog.hasSharedSites()) {
      return List.of();
    }
    Node found = inventory.find(Kind.NODE, node, Node.class);
    return found == null ? List.of() : catalog.sharedSitesOf(found);
  }

  boolean reachesUnusablePool(String node) {
    return Stream.concat(Stream.of(node), sharedSitesOf(node).stream())
        .flatMap(site -> catalog.poolsAt(site).stream())
        .anyMatch(pool -> !pool.isUsable());
  }

  Standing standingOf(Selected selected, View view) {
    Offer offer = selected.offer();
    DeviceUsage usage = holdings.of(offer.id(), view);
    boolean shareable = offer.device().allowMultipleAllocations();
    String node = offer.node();
    Rule obstacle = null;
    if (node != null && !inventory.isSchedulable(node)) {
      obstacle = Rule.NODE;
    } else if (!offer.pool().isUsable()) {
      obstacle = Rule.POOL;
    }
    List<Draw> draws = counters.drawsOf(offer, usage, view);
    boolean earmarked =
        view == View.NOW
            && !holdings.earmarked().isEmpty()
            && (!holdings.earmarked().of(offer.id()).isEmpty()
                || !draws.equals(counters.drawsOf(offer, usage, View.HELD)));
    Condition condition =
        new Condition(
            offer.id().driver(),
            selected.capacity(),
            shareable,
            node != null,
            selected.taints(),
            obstacle,
            // Either kind of holder may date from when the device was of the other kind.
            shareable ? usage.wholeHolders() > 0 : !usage.isEmpty(),
            selected.selectorError() != null,
            !draws.isEmpty() && !draws.stream().allMatch(Draw::fits),
            earmarked);
    return new Standing(condition, condition.left(usage), draws);
  }
}
