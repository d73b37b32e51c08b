package dev.shareledger.domain.allocation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which branches of a search must end alike, so that only one of them is followed. */
final class Symmetry {
  private final Scratch scratch;
  private final int[] kindBySlot;

  /** Devices are of one kind if no request and no constraint can tell them apart. */
  Symmetry(Scratch scratch, List<List<Pick>> options) {
    this.scratch = scratch;
    this.kindBySlot = new int[scratch.slotCount()];
    Map<Slot, List<Object>> traits = new LinkedHashMap<>();
    for (List<Pick> ofRequest : options) {
      for (Pick option : ofRequest) {
        List<Object> known = traits.computeIfAbsent(option.slot(), unused -> traitsOf(option));
        known.add(option.request());
        known.add(option.quote());
      }
    }
    Map<Object, Integer> kinds = new HashMap<>();
    traits.forEach(
        (slot, known) ->
            kindBySlot[slot.number()] = kinds.computeIfAbsent(known, unused -> kinds.size()));
  }

  private List<Object> traitsOf(Pick option) {
    List<Object> traits =
        new ArrayList<>(List.of(option.slot().isShareable(), option.member().left()));
    scratch.bindings().forEach(binding -> traits.add(binding.valueOf(option.slot())));
    return traits;
  }

  /** Equal for two devices that could swap places in any solution from here on. */
  Object likeness(Slot slot) {
    return List.of(kindBySlot[slot.number()], slot.left(), slot.isTaken());
  }

  /** Equal for two sets of picks that leave this request and the later ones the same choices. */
  Object outlook(int request) {
    Set<Slot> touched = new HashSet<>();
    Map<Object, Integer> devices = new HashMap<>();
    for (Pick pick : scratch.picks()) {
      if (touched.add(pick.slot())) {
        devices.merge(likeness(pick.slot()), 1, Integer::sum);
      }
    }
    // A map's own hash is a plain sum, which is the same for most sets of kinds.
    int spread = 0;
    for (Map.Entry<Object, Integer> entry : devices.entrySet()) {
      int hash = entry.hashCode() * 0x9E3779B9;
      spread += hash * (hash >>> 15);
    }
    List<Object> outlook = new ArrayList<>(List.of(request, spread, devices));
    for (Binding binding : scratch.bindings()) {
      if (binding.isOpenAt(request)) {
        outlook.add(binding.pickedValues());
      }
    }
    return outlook;
  }
}
