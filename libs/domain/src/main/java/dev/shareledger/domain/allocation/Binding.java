package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.request.Constraint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One constraint during a search: its attribute on each device, and the values picked so far. */
final class Binding {
  static final int MISSING = -1;

  private final Constraint constraint;
  private final BitSet requests;
  private final Map<Attribute, Integer> numbers = new HashMap<>();
  private final List<Integer> valueBySlot = new ArrayList<>();
  private final BitSet picked = new BitSet();
  private int picks;

  Binding(Constraint constraint, BitSet requests) {
    this.constraint = constraint;
    this.requests = requests;
  }

  Constraint constraint() {
    return constraint;
  }

  boolean isDistinct() {
    return constraint.type() == Constraint.Type.DISTINCT;
  }

  boolean binds(int request) {
    return requests.get(request);
  }

  /** Whether it binds this request or a later one. */
  boolean isOpenAt(int request) {
    return request < requests.length();
  }

  /** Slots are added in the order of their numbers. */
  void add(Slot slot) {
    Offer offer = slot.offer();
    Attribute value =
        QualifiedNames.find(
            offer.device().attributes(), offer.id().driver(), constraint.attribute());
    valueBySlot.add(
        value == null ? MISSING : numbers.computeIfAbsent(value, unused -> numbers.size()));
  }

  /** Equal for equal attributes, and counted from 0. */
  int valueOf(Slot slot) {
    return valueBySlot.get(slot.number());
  }

  boolean allows(Pick pick) {
    if (!binds(pick.request())) {
      return true;
    }
    int value = valueOf(pick.slot());
    return value != MISSING && (picks == 0 || picked.get(value) != isDistinct());
  }

  void push(Pick pick) {
    if (binds(pick.request())) {
      picked.set(valueOf(pick.slot()));
      picks++;
    }
  }

  void pop(Pick pick) {
    if (binds(pick.request()) && (--picks == 0 || isDistinct())) {
      picked.clear(valueOf(pick.slot()));
    }
  }

  BitSet pickedValues() {
    return (BitSet) picked.clone();
  }
}
