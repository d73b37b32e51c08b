package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.node.Watches;
import dev.shareledger.domain.refusal.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of the devices, whatever a claim selects. */
final class Supply {
  private final Inventory inventory;
  private final DeviceCatalog catalog = new DeviceCatalog();
  private final Holdings holdings;
  private final Counters counters;
  private final Overlays overlays;

  private final Watches watches;

  Supply(Inventory inventory, Claims claims, Watches watches) {
    this.watches = watches;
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

  /** Why a node takes no claim, as in "node a is cordoned"; null if it does. */
  @Nullable String closureOf(String node) {
    if (inventory.isSchedulable(node)) {
      return watches.closureOf(node);
    }
    return inventory.find(Kind.NODE, node) == null ? "not registered" : "cordoned";
  }

  boolean isOpen(String node) {
    return closureOf(node) == null;
  }

  /** Why nothing at all can be granted on a device, or null. */
  @Nullable Rule obstacleTo(Offer offer) {
    String node = offer.node();
    if (node != null && !isOpen(node)) {
      return inventory.isSchedulable(node) ? Rule.LOST : Rule.NODE;
    }
    return offer.pool().isUsable() ? null : Rule.POOL;
  }

  Standing standingOf(Selected selected, View view) {
    return standingOf(selected, view, holdings.of(selected.offer().id(), view));
  }

  /** As it would stand under another usage. */
  Standing standingOf(Selected selected, View view, DeviceUsage usage) {
    Offer offer = selected.offer();
    boolean shareable = offer.device().allowMultipleAllocations();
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
            offer.node() != null,
            selected.taints(),
            obstacleTo(offer),
            // Either kind of holder may date from when the device was of the other kind.
            (shareable && !selected.whole()) ? usage.wholeHolders() > 0 : !usage.isEmpty(),
            selected.selectorError() != null,
            !draws.isEmpty() && !draws.stream().allMatch(Draw::fits),
            earmarked,
            selected.whole(),
            selected.isolated() && !usage.isEmpty() ? holdings.tenantOf(offer.id(), view) : null);
    return new Standing(condition, condition.left(usage), draws);
  }
}
