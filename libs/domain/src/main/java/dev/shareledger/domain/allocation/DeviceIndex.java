package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.node.Watches;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is free, arranged so that a claim with selectors seen before visits no device that it does
 * not need. It is derived from the parts, and must be told of every change to them.
 */
public final class DeviceIndex {
  /** A device as its pool's newest generation has it. */
  public record Published(Device device, long sliceVersion) {}

  private final Claims claims;
  private final Supply supply;
  private final Caches caches;
  private final Set<DeviceId> touchedDevices = new LinkedHashSet<>();
  private final Set<Counters.SetId> touchedSets = new LinkedHashSet<>();

  public DeviceIndex(Inventory inventory, Claims claims, Watches watches) {
    this.claims = claims;
    this.supply = new Supply(inventory, claims, watches);
    this.caches = new Caches(supply);
  }

  public void objectChanged(@Nullable Stored<?> before, @Nullable Stored<?> after) {
    if (before != null) {
      if (before.object() instanceof ResourceSlice slice) {
        supply.catalog().remove(slice);
      }
      supply.overlays().remove(before.object());
      invalidate(before.object());
    }
    if (after != null) {
      if (after.object() instanceof ResourceSlice slice) {
        supply.catalog().put(slice, after.version(), after.createdAt());
      }
      supply.overlays().add(after.object());
      invalidate(after.object());
    }
  }

  private void invalidate(InventoryObject object) {
    if (object instanceof Node) {
      supply.catalog().labelsChanged(object.name());
      caches.siteChanged(object.name());
    } else if (object instanceof DeviceClass deviceClass) {
      caches.forgetMisfits();
      if (supply.overlays().dependOn(deviceClass)) {
        caches.forgetAll();
      }
    } else if (object instanceof DeviceTaintRule rule && Overlays.repels(rule)) {
      DeviceTaintRule.Selector selector = requireNonNull(rule.deviceSelector());
      if (selector.driver() == null || selector.pool() == null) {
        caches.forgetAll();
      } else {
        // A pool that is yet to be resolved reports its own sites.
        sitesOf(new PoolId(selector.driver(), selector.pool())).forEach(caches::siteChanged);
      }
    }
  }

  private Set<String> sitesOf(PoolId id) {
    Pool pool = supply.catalog().find(id);
    return pool == null ? Set.of() : pool.reaches().keySet();
  }

  /** A node has been closed or opened by something other than its manifest. */
  public void nodeChanged(String node) {
    caches.siteChanged(node);
  }

  /** Shares have begun, ended or been resized. */
  public void usageChanged(List<Share> shares) {
    for (Share share : shares) {
      touch(share.deviceId(), supply.counters().shareChanged(share));
    }
  }

  /** An earmark counts against its devices from now on, or no longer does. */
  public void earmarkChanged(Earmark earmark, boolean counts) {
    for (Earmark.Part part : earmark.parts()) {
      if (counts) {
        supply.holdings().earmarked().add(part.deviceId(), DeviceUsage.of(part));
      } else {
        supply.holdings().earmarked().remove(part.deviceId(), DeviceUsage.of(part));
      }
      touch(part.deviceId(), List.of());
    }
  }

  private void touch(DeviceId device, List<Counters.SetId> sets) {
    if (caches.isEmpty()) {
      supply.counters().forgetAll();
    } else {
      touchedDevices.add(device);
      touchedSets.addAll(sets);
    }
  }

  /** Passes on what has changed since the last time. */
  private void catchUp() {
    Set<String> sites = supply.catalog().resolve();
    if (!sites.isEmpty()) {
      supply.counters().forgetAll();
      sites.forEach(caches::siteChanged);
    }
    for (Iterator<DeviceId> devices = touchedDevices.iterator();
        devices.hasNext();
        devices.remove()) {
      Offer offer = supply.catalog().find(devices.next());
      if (offer != null) {
        caches.usageChanged(offer);
        touchedSets.addAll(Counters.setsOf(offer.id(), offer.device().consumesCounters()));
      }
    }
    for (Iterator<Counters.SetId> sets = touchedSets.iterator(); sets.hasNext(); sets.remove()) {
      Counters.SetId set = sets.next();
      supply.counters().forget(set);
      supply.counters().drawersOf(set).forEach(caches::usageChanged);
    }
  }

  @Nullable Offer offerOf(DeviceId device) {
    catchUp();
    return supply.catalog().find(device);
  }

  public @Nullable Published find(DeviceId device) {
    Offer offer = offerOf(device);
    return offer == null ? null : new Published(offer.device(), offer.sliceVersion());
  }

  /** The nodes that have a pool's devices as their own, or null if others may reach them too. */
  public @Nullable Set<String> nodesOf(String driver, String pool) {
    catchUp();
    Set<String> sites = sitesOf(new PoolId(driver, pool));
    return sites.stream().anyMatch(Sites::isShared) ? null : sites;
  }

  /** The caches, with all that has changed passed on to them. */
  Caches caches() {
    catchUp();
    return caches;
  }

  Supply supply() {
    return supply;
  }

  Claims claims() {
    return claims;
  }
}
