package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.request.Constraint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One constraint during a search. An attribute is a set, of one item unless it is a list. To match,
 * one item must be common to all picks; to be distinct, none may be in two.
 */
final class Binding {
  private final Constraint constraint;
  private final BitSet ways;
  private final Map<Attribute, Integer> numbers = new HashMap<>();
  private final List<BitSet> itemsBySlot = new ArrayList<>();
  // After each pick: the items that all have or, for distinct, that any has.
  private final Deque<BitSet> states = new ArrayDeque<>();

  Binding(Constraint constraint, BitSet ways) {
    this.constraint = constraint;
    this.ways = ways;
  }

  Constraint constraint() {
    return constraint;
  }

  boolean isDistinct() {
    return constraint.type() == Constraint.Type.DISTINCT;
  }

  boolean binds(Way way) {
    return ways.get(way.number());
  }

  /** Whether it binds this way or a later one. */
  boolean isOpenAt(Way way) {
    return way.number() < ways.length();
  }

  /** Slots are added in the order of their numbers. */
  void add(Offer offer) {
    Attribute attribute =
        QualifiedNames.find(
            offer.device().attributes(), offer.id().driver(), constraint.attribute());
    BitSet items = new BitSet();
    if (attribute != null) {
      for (String item : attribute.items()) {
        items.set(
            numbers.computeIfAbsent(
                new Attribute(attribute.type(), item), unused -> numbers.size()));
      }
    }
    itemsBySlot.add(items);
  }

  /** Numbered from 0, and empty if the device lacks the attribute. Not to be changed. */
  BitSet itemsOf(Slot slot) {
    return itemsBySlot.get(slot.number());
  }

  int itemCount() {
    return numbers.size();
  }

  /** The items that more than one device has. */
  BitSet commonItems() {
    BitSet seen = new BitSet();
    BitSet common = new BitSet();
    for (BitSet items : itemsBySlot) {
      items.stream().filter(seen::get).forEach(common::set);
      seen.or(items);
    }
    return common;
  }

  /** Whether a way that it binds could pick this device next. */
  boolean admits(Slot slot) {
    BitSet items = itemsOf(slot);
    BitSet state = states.peek();
    return !items.isEmpty() && (state == null || state.intersects(items) != isDistinct());
  }

  void push(Pick pick) {
    if (binds(pick.way())) {
      BitSet next = (BitSet) itemsOf(pick.slot()).clone();
      BitSet state = states.peek();
      if (state != null && isDistinct()) {
        next.or(state);
      } else if (state != null) {
        next.and(state);
      }
      states.push(next);
    }
  }

  void pop(Pick pick) {
    if (binds(pick.way())) {
      states.pop();
    }
  }

  /** A copy; empty before the first pick. */
  BitSet state() {
    BitSet state = states.peek();
    return state == null ? new BitSet() : (BitSet) state.clone();
  }
}
