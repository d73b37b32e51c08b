package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The picks of a search in progress, laid over the real usage. Undoing a pick leaves no trace. */
final class Scratch {
  private record Counter(Counters.SetId set, String name) {}

  private static final Fit HELD = new Fit.Miss(Rule.HELD);
  private static final Fit NO_COUNTER = new Fit.Miss(Rule.COUNTER);
  private static final Fit BROKEN = new Fit.Miss(Rule.CONSTRAINT);

  private final List<Binding> bindings;
  private final IdentityHashMap<Offer, Slot> slots = new IdentityHashMap<>();
  private final Map<Counter, Integer> counterNumbers = new HashMap<>();
  private final List<Quantity> countersLeft = new ArrayList<>();
  private final List<Pick> picks = new ArrayList<>();
  private final int[] placedByClaim;

  Scratch(Demand demand) {
    this.bindings = demand.newBindings();
    this.placedByClaim = new int[demand.claims().size()];
  }

  /** The choice of a device for a way, not yet made. */
  Pick option(Way way, Member member) {
    Slot slot = slots.get(member.offer());
    if (slot == null) {
      slot = new Slot(slots.size(), member, number(member.standing().draws()));
      slots.put(member.offer(), slot);
      for (Binding binding : bindings) {
        binding.add(member.offer());
      }
    }
    return new Pick(way, member, slot, way.prospects().quoteOf(member.group()));
  }

  private int[] number(List<Draw> draws) {
    int[] numbers = new int[draws.size()];
    for (int i = 0; i < numbers.length; i++) {
      Draw draw = draws.get(i);
      numbers[i] =
          counterNumbers.computeIfAbsent(
              new Counter(draw.set(), draw.counter()), unused -> countersLeft.size());
      if (numbers[i] == countersLeft.size()) {
        countersLeft.add(draw.left());
      }
    }
    return numbers;
  }

  int slotCount() {
    return slots.size();
  }

  List<Binding> bindings() {
    return bindings;
  }

  List<Pick> picks() {
    return Collections.unmodifiableList(picks);
  }

  int placedFor(int claim) {
    return placedByClaim[claim];
  }

  /** Makes a choice that {@link #fit} grants. */
  void push(Pick pick) {
    draw(pick.slot(), Quantity::minus);
    pick.slot().take(pick, ((Fit.Grant) pick.quote()).amounts());
    bindings.forEach(binding -> binding.push(pick));
    picks.add(pick);
    placedByClaim[pick.way().claim()]++;
  }

  void pop() {
    Pick pick = picks.remove(picks.size() - 1);
    pick.slot().giveBack();
    draw(pick.slot(), Quantity::plus);
    bindings.forEach(binding -> binding.pop(pick));
    placedByClaim[pick.way().claim()]--;
  }

  private void draw(Slot slot, BinaryOperator<Quantity> change) {
    List<Draw> draws = slot.draws();
    for (int i = 0; i < draws.size(); i++) {
      int counter = slot.counterOf(i);
      countersLeft.set(counter, change.apply(countersLeft.get(counter), draws.get(i).amount()));
    }
  }

  /** Whether a choice can be made on top of the picks so far. */
  Fit fit(Pick option) {
    if (option.slot().isTakenFor(option)) {
      return HELD;
    }
    Fit fit = option.quote().within(option.slot().left());
    if (!(fit instanceof Fit.Grant)) {
      return fit;
    }
    List<Draw> draws = option.slot().draws();
    for (int i = 0; i < draws.size(); i++) {
      if (draws.get(i).amount().exceeds(countersLeft.get(option.slot().counterOf(i)))) {
        return NO_COUNTER;
      }
    }
    return brokenConstraint(option) == null ? fit : BROKEN;
  }

  /** How a device stands after the picks so far. */
  Standing standingOf(Pick option) {
    List<Draw> draws = new ArrayList<>();
    for (Draw draw : option.slot().draws()) {
      draws.add(
          new Draw(
              draw.set(),
              draw.counter(),
              draw.amount(),
              countersLeft.get(option.slot().counterOf(draws.size()))));
    }
    return new Standing(option.member().standing().condition(), option.slot().left(), draws);
  }

  @Nullable Constraint brokenConstraint(Pick option) {
    for (int i = 0; i < bindings.size(); i++) {
      Binding binding = bindings.get(i);
      if (binding.binds(option.way()) && !binding.admits(option.slot())) {
        return binding.constraint();
      }
    }
    return null;
  }
}
