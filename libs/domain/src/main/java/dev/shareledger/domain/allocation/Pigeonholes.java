package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Rules a node out by counting. A search would try every order of eight requests on seven devices
 * before it gave up.
 */
final class Pigeonholes {
  private Pigeonholes() {}

  /** False only if there is no solution. Every option must be one that has room on its own. */
  static boolean suffice(Demand demand, Scratch scratch, List<List<Pick>> options) {
    return scratch.bindings().stream()
            .allMatch(binding -> !binding.isDistinct() || enoughValues(demand, binding, options))
        && (options.size() == 1 || enoughPlaces(demand, options, placesBySlot(scratch, options)));
  }

  private static boolean enoughValues(Demand demand, Binding distinct, List<List<Pick>> options) {
    BitSet values = new BitSet();
    long wanted = 0;
    for (int request = 0; request < options.size(); request++) {
      if (distinct.binds(request)) {
        wanted += demand.countOf(request);
        for (Pick option : options.get(request)) {
          if (distinct.valueOf(option.slot()) != Binding.MISSING) {
            values.set(distinct.valueOf(option.slot()));
          }
        }
      }
    }
    return values.cardinality() >= wanted;
  }

  /** The devices open to one request must hold all of the requests that have no others. */
  private static boolean enoughPlaces(Demand demand, List<List<Pick>> options, int[] places) {
    Map<BitSet, Long> wantedByDevices = new HashMap<>();
    for (int request = 0; request < options.size(); request++) {
      BitSet devices = new BitSet();
      options.get(request).forEach(option -> devices.set(option.slot().number()));
      wantedByDevices.merge(devices, demand.countOf(request), Long::sum);
    }
    for (BitSet devices : wantedByDevices.keySet()) {
      long spare = devices.stream().map(slot -> places[slot]).sum();
      for (Map.Entry<BitSet, Long> other : wantedByDevices.entrySet()) {
        BitSet outside = (BitSet) other.getKey().clone();
        outside.andNot(devices);
        spare -= outside.isEmpty() ? other.getValue() : 0;
      }
      if (spare < 0) {
        return false;
      }
    }
    return true;
  }

  private static int[] placesBySlot(Scratch scratch, List<List<Pick>> options) {
    int[] places = new int[scratch.slotCount()];
    Map<Slot, List<List<Quantity>>> charges = new HashMap<>();
    for (List<Pick> ofRequest : options) {
      for (Pick option : ofRequest) {
        places[option.slot().number()] = 1;
        if (option.slot().isShareable() && option.quote() instanceof Fit.Grant grant) {
          charges.computeIfAbsent(option.slot(), unused -> new ArrayList<>()).add(grant.amounts());
        }
      }
    }
    charges.forEach((slot, each) -> places[slot.number()] = mostShares(slot.left(), each));
    return places;
  }

  /** How many of the requests would fit if none were larger than the smallest. */
  private static int mostShares(List<Quantity> room, List<List<Quantity>> charges) {
    List<Quantity> smallest = charges.stream().reduce(Amounts::min).orElseThrow();
    List<Quantity> left = room;
    int shares = 0;
    while (shares < charges.size() && Amounts.covers(left, smallest)) {
      left = Amounts.minus(left, smallest);
      shares++;
    }
    return shares;
  }
}
