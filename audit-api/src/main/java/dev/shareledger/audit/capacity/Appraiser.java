package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.store.view.DeviceTotals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out what devices can still grant, by the allocator's rules. Serves one query. */
final class Appraiser {
  /**
   * One device's figures, by the capacity's name.
   *
   * @param obstacle why no share at all fits, if none does
   */
  record Appraisal(int shares, @Nullable Rule obstacle, Map<String, Figures> capacity) {}

  private record Room(Sizes sizes, BigDecimal left, @Nullable BigDecimal shares) {}

  // Fleets repeat a few policies and loads, and filling one can take a search.
  private final Map<Room, BigDecimal> fills = new HashMap<>();

  Appraisal appraise(Slot slot, Load load) {
    DeviceTotals device = slot.totals();
    boolean taken = load.takes(device);
    Rule obstacle = slot.obstacle() != null ? slot.obstacle() : taken ? Rule.HELD : null;
    // A share is charged every capacity, so the scarcest decides how many more there can be.
    BigDecimal shares = null;
    for (Map.Entry<String, Quantity> total : device.capacity().entrySet()) {
      Sizes sizes = Sizes.of(device.policies().get(total.getKey()));
      BigDecimal left =
          total.getValue().value().subtract(load.amount(slot.id().driver(), total.getKey()));
      if (left.compareTo(sizes.min()) < 0) {
        obstacle = requireNonNullElse(obstacle, Rule.CAPACITY);
      } else {
        BigDecimal most = sizes.mostShares(left);
        shares = shares == null || (most != null && most.compareTo(shares) < 0) ? most : shares;
      }
    }
    Map<String, Figures> figures = new LinkedHashMap<>();
    for (Map.Entry<String, Quantity> entry : device.capacity().entrySet()) {
      Quantity total = entry.getValue();
      Quantity allocated = total.withValue(load.amount(slot.id().driver(), entry.getKey()));
      // After a device has shrunk, more may be allocated than it has. Nothing is free then.
      Quantity free = taken ? Quantity.ZERO : total.minus(allocated).max(Quantity.ZERO);
      if (obstacle != null) {
        figures.put(
            entry.getKey(),
            new Figures(
                total,
                allocated,
                free,
                Quantity.ZERO,
                free,
                slot.obstacle() == null ? Quantity.ZERO : free));
      } else {
        Room room = new Room(Sizes.of(device.policies().get(entry.getKey())), free.value(), shares);
        BigDecimal usable =
            fills.computeIfAbsent(room, unused -> room.sizes().fill(room.left(), room.shares()));
        figures.put(
            entry.getKey(),
            new Figures(
                total,
                allocated,
                free,
                total.withValue(room.sizes().largest(room.left())),
                total.withValue(room.left().subtract(usable)),
                Quantity.ZERO));
      }
    }
    return new Appraisal(load.shares(), obstacle, figures);
  }
}
