package dev.shareledger.domain.allocation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which branches of a search must end alike, so that only one of them is followed. */
final class Symmetry {
  /** Equal for two devices that could swap places in any solution from here on. */
  record Likeness(int kind, Slot.State state, long barred) {}

  private final Scratch scratch;
  private final int[] kindBySlot;
  private final List<BitSet> telling = new ArrayList<>();
  private final List<Binding> distinct = new ArrayList<>();

  /** Devices are of one kind if no request and no constraint can tell them apart. */
  Symmetry(Scratch scratch, Options options) {
    this.scratch = scratch;
    this.kindBySlot = new int[scratch.slotCount()];
    for (Binding binding : scratch.bindings()) {
      // An item that only one device has, such as its UUID, keeps nothing but that device out.
      BitSet items = new BitSet();
      if (binding.isDistinct() && distinct.size() < Long.SIZE) {
        distinct.add(binding);
        items = binding.commonItems();
      } else {
        items.set(0, binding.itemCount());
      }
      telling.add(items);
    }
    Map<Slot, List<Object>> traits = new LinkedHashMap<>();
    for (Pick option : options.all().toList()) {
      List<Object> known = traits.computeIfAbsent(option.slot(), unused -> traitsOf(option));
      known.add(option.way().number());
      known.add(option.quote());
      if (option.way().request().all()) {
        // The order in which "all" meets its devices decides how it fails.
        known.add(option.slot().number());
      }
    }
    Map<Object, Integer> kinds = new HashMap<>();
    traits.forEach(
        (slot, known) ->
            kindBySlot[slot.number()] = kinds.computeIfAbsent(known, unused -> kinds.size()));
  }

  private List<Object> traitsOf(Pick option) {
    Standing standing = option.member().standing();
    List<Object> traits =
        new ArrayList<>(List.of(option.slot().isShareable(), standing.left(), standing.draws()));
    for (int i = 0; i < telling.size(); i++) {
      BitSet items = (BitSet) scratch.bindings().get(i).itemsOf(option.slot()).clone();
      traits.add(items.isEmpty());
      items.and(telling.get(i));
      traits.add(items);
    }
    return traits;
  }

  Likeness likeness(Slot slot) {
    long barred = 0;
    for (int i = 0; i < distinct.size(); i++) {
      barred |= distinct.get(i).admits(slot) ? 0 : 1L << i;
    }
    return new Likeness(kindBySlot[slot.number()], slot.state(), barred);
  }

  /**
   * Equal for two sets of picks that leave the request with this first way, and the later ones, the
   * same choices.
   */
  Object outlook(Way way) {
    Set<Slot> touched = new HashSet<>();
    Map<Likeness, Integer> devices = new HashMap<>();
    for (Pick pick : scratch.picks()) {
      if (touched.add(pick.slot())) {
        devices.merge(likeness(pick.slot()), 1, Integer::sum);
      }
    }
    // A map's own hash is a plain sum, which is the same for most sets of kinds.
    int spread = 0;
    for (Map.Entry<Likeness, Integer> entry : devices.entrySet()) {
      int hash = entry.hashCode() * 0x9E3779B9;
      spread += hash * (hash >>> 15);
    }
    List<Object> outlook =
        new ArrayList<>(List.of(way.number(), scratch.placedFor(way.claim()), spread, devices));
    for (int i = 0; i < telling.size(); i++) {
      Binding binding = scratch.bindings().get(i);
      if (binding.isOpenAt(way)) {
        BitSet state = binding.state();
        state.and(telling.get(i));
        outlook.add(state);
      }
    }
    return outlook;
  }
}
