package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Rules a node out by counting. A search would try every order of eight requests on seven devices
 * before it gave up. Only requests that have no other way are counted.
 */
final class Pigeonholes {
  private record Want(Way way, int count, List<Pick> options) {}

  private final Scratch scratch;
  private final List<Want> wants = new ArrayList<>();
  private final int[] places;

  /** Every option must be one that has room on its own. */
  Pigeonholes(Demand demand, Scratch scratch, Options options) {
    this.scratch = scratch;
    for (List<Way> ask : demand.asks()) {
      if (ask.size() == 1) {
        Way way = ask.get(0);
        wants.add(new Want(way, options.countOf(way), options.of(way)));
      }
    }
    this.places = placesBySlot(demand.mayOverlap() ? demand.claims().size() : 1);
  }

  /** False only if there are too few devices for a solution, whatever their attributes. */
  boolean enoughDevices() {
    for (Binding binding : scratch.bindings()) {
      if (binding.isDistinct()
          && !enoughPlaces(
              wants.stream().filter(want -> binding.binds(want.way())).toList(), slot -> 1)) {
        return false;
      }
    }
    return enoughPlaces(wants, slot -> places[slot]);
  }

  /** The devices open to one request must hold all of the requests that have no others. */
  private static boolean enoughPlaces(List<Want> wants, IntUnaryOperator placesOfSlot) {
    Map<BitSet, Integer> wantedByDevices = new HashMap<>();
    for (Want want : wants) {
      BitSet devices = new BitSet();
      want.options().forEach(option -> devices.set(option.slot().number()));
      wantedByDevices.merge(devices, want.count(), Integer::sum);
    }
    for (BitSet devices : wantedByDevices.keySet()) {
      int spare = devices.stream().map(placesOfSlot).sum();
      for (Map.Entry<BitSet, Integer> other : wantedByDevices.entrySet()) {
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

  /**
   * False only if a constraint cannot be met: it has too few different items, or none that enough
   * devices have.
   */
  boolean enoughItems() {
    for (Binding binding : scratch.bindings()) {
      int[] placesByItem = new int[binding.itemCount()];
      for (Slot slot : slotsOf(binding)) {
        BitSet items = binding.itemsOf(slot);
        for (int item = items.nextSetBit(0); item >= 0; item = items.nextSetBit(item + 1)) {
          placesByItem[item] += places[slot.number()];
        }
      }
      IntStream each = Arrays.stream(placesByItem);
      if ((binding.isDistinct() ? each.filter(count -> count > 0).count() : each.max().orElse(0))
          < wantedBy(binding)) {
        return false;
      }
    }
    return true;
  }

  private int wantedBy(Binding binding) {
    return wants.stream().filter(want -> binding.binds(want.way())).mapToInt(Want::count).sum();
  }

  private List<Slot> slotsOf(Binding binding) {
    boolean[] seen = new boolean[places.length];
    List<Slot> slots = new ArrayList<>();
    for (Want want : wants) {
      for (Pick option : binding.binds(want.way()) ? want.options() : List.<Pick>of()) {
        if (!seen[option.slot().number()]) {
          seen[option.slot().number()] = true;
          slots.add(option.slot());
        }
      }
    }
    return slots;
  }

  private int[] placesBySlot(int holdersOfAWhole) {
    int[] bySlot = new int[scratch.slotCount()];
    Map<Slot, List<List<Quantity>>> charges = new HashMap<>();
    for (Want want : wants) {
      for (Pick option : want.options()) {
        bySlot[option.slot().number()] = holdersOfAWhole;
        if (option.slot().isShareable() && option.quote() instanceof Fit.Grant grant) {
          charges.computeIfAbsent(option.slot(), unused -> new ArrayList<>()).add(grant.amounts());
        }
      }
    }
    charges.forEach((slot, each) -> bySlot[slot.number()] = mostShares(slot.left(), each));
    return bySlot;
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
