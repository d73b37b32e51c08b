package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The newest generation of one pool. It never changes; a new slice makes a new one. */
final class Pool {
  /** A slice, and the position that last changed it. */
  record Slice(ResourceSlice content, long version, Instant createdAt) {}

  private final Map<String, Offer> offers = new LinkedHashMap<>();
  private final Map<String, List<Offer>> offersBySite = new HashMap<>();
  private final Map<String, Reach> reaches = new HashMap<>();
  private final Map<String, Map<String, Quantity>> counters = new HashMap<>();
  private final Map<String, List<Offer>> drawers = new HashMap<>();
  private final List<Slice> newest;
  private boolean usable = true;
  private boolean hasBindingConditions;

  /** Takes all of its slices, in name order. */
  Pool(Collection<Slice> slices) {
    long generation =
        slices.stream().mapToLong(slice -> slice.content().pool().generation()).max().orElse(0);
    newest =
        slices.stream().filter(slice -> slice.content().pool().generation() == generation).toList();
    for (Slice slice : newest) {
      usable &= slice.content().pool().resourceSliceCount() == newest.size();
      for (CounterSet set : slice.content().sharedCounters()) {
        usable &= counters.putIfAbsent(set.name(), set.counters()) == null;
      }
    }
    for (Slice slice : newest) {
      // Even without devices, it tells its nodes of a pool that may be incomplete.
      Reach reach = slice.content().reach();
      if (reach != null) {
        siteOf(reach);
      }
      slice.content().devices().forEach(device -> add(slice, device));
    }
  }

  private String siteOf(Reach reach) {
    String site = Sites.of(reach);
    reaches.putIfAbsent(site, reach);
    return site;
  }

  private void add(Slice slice, Device device) {
    Reach reach = slice.content().reachOf(device);
    DeviceId id =
        new DeviceId(slice.content().driver(), slice.content().pool().name(), device.name());
    Offer offer = new Offer(id, device, reach, siteOf(reach), slice.version(), this, offers.size());
    if (offers.putIfAbsent(device.name(), offer) != null) {
      usable = false;
      return;
    }
    offersBySite.computeIfAbsent(offer.site(), unused -> new ArrayList<>()).add(offer);
    hasBindingConditions |= device.bindingConditions() != null;
    for (CounterSet wanted : device.consumesCounters()) {
      usable &=
          counters.containsKey(wanted.name())
              && countersOf(wanted.name()).keySet().containsAll(wanted.counters().keySet());
      drawers.computeIfAbsent(wanted.name(), unused -> new ArrayList<>()).add(offer);
    }
  }

  /**
   * False if a slice is missing, a device or counter set is named twice, or a device draws on a
   * counter that is not there.
   */
  boolean isUsable() {
    return usable;
  }

  /** Those of its newest generation, in name order. */
  List<Slice> slices() {
    return newest;
  }

  /** Of its youngest slice. */
  Instant createdAt() {
    return newest.stream().map(Slice::createdAt).max(Comparator.naturalOrder()).orElseThrow();
  }

  Collection<Offer> offers() {
    return offers.values();
  }

  boolean hasBindingConditions() {
    return hasBindingConditions;
  }

  /** By site. */
  Map<String, Reach> reaches() {
    return reaches;
  }

  List<Offer> offersAt(String site) {
    return offersBySite.getOrDefault(site, List.of());
  }

  @Nullable Offer find(String device) {
    return offers.get(device);
  }

  Map<String, Quantity> countersOf(String set) {
    return counters.getOrDefault(set, Map.of());
  }

  /** The devices that draw on a set of counters. */
  List<Offer> drawersOf(String set) {
    return drawers.getOrDefault(set, List.of());
  }
}
