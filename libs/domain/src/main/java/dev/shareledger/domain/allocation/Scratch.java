package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The picks of a search in progress, laid over the real usage. Undoing a pick leaves no trace. */
final class Scratch {
  private final Demand demand;
  private final List<Binding> bindings;
  private final Map<DeviceId, Slot> slots = new HashMap<>();
  private final List<Pick> picks = new ArrayList<>();

  Scratch(Demand demand) {
    this.demand = demand;
    this.bindings = demand.newBindings();
  }

  /** The choice of a device for a request, not yet made. */
  Pick option(int request, Member member) {
    Slot slot = slots.get(member.offer().id());
    if (slot == null) {
      slot = new Slot(slots.size(), member);
      slots.put(member.offer().id(), slot);
      for (Binding binding : bindings) {
        binding.add(slot);
      }
    }
    return new Pick(request, member, slot, demand.requests().get(request).quoteOf(member.group()));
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

  /** Makes a choice that {@link #fit} grants. */
  void push(Pick pick) {
    pick.slot().take(((Fit.Grant) pick.quote()).amounts());
    bindings.forEach(binding -> binding.push(pick));
    picks.add(pick);
  }

  void pop() {
    Pick pick = picks.remove(picks.size() - 1);
    pick.slot().giveBack();
    bindings.forEach(binding -> binding.pop(pick));
  }

  /** Whether a choice can be made on top of the picks so far. */
  Fit fit(Pick option) {
    if (option.slot().isTaken()) {
      return new Fit.Miss(Rule.HELD);
    }
    Fit fit = option.quote().within(option.slot().left());
    return fit instanceof Fit.Grant && brokenConstraint(option) != null
        ? new Fit.Miss(Rule.CONSTRAINT)
        : fit;
  }

  @Nullable Constraint brokenConstraint(Pick option) {
    for (Binding binding : bindings) {
      if (!binding.allows(option)) {
        return binding.constraint();
      }
    }
    return null;
  }
}
