package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;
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

  /** The pool is null unless it has to do with counters. */
  Appraisal appraise(Slot slot, Load load, @Nullable CounterPool pool) {
    DeviceTotals device = slot.totals();
    Rule ruledOut = ruledOut(slot, pool);
    Rule byCounters =
        pool == null || !pool.isValid() ? null : pool.obstacle(device, load.shares() > 0);
    boolean taken = load.takes(device);
    Rule obstacle = ruledOut != null ? ruledOut : taken ? Rule.HELD : null;
    boolean kept = load.isKeptWhole(device);
    // A share is charged every capacity, so the scarcest decides how many more there can be.
    BigDecimal shares = null;
    for (String name : device.capacity().keySet()) {
      Sizes sizes = Sizes.of(device.policies().get(name));
      BigDecimal left = left(slot, load, name);
      BigDecimal unkept = left.subtract(load.kept(slot.id().driver(), name));
      if (left.compareTo(sizes.min()) < 0) {
        obstacle = requireNonNullElse(obstacle, Rule.CAPACITY);
      } else if (unkept.compareTo(sizes.min()) < 0) {
        kept = true;
      } else {
        BigDecimal most = sizes.mostShares(unkept);
        shares = shares == null || (most != null && most.compareTo(shares) < 0) ? most : shares;
      }
    }
    if (obstacle == null) {
      obstacle = byCounters == null && kept ? Rule.EARMARK : byCounters;
    }
    Map<String, Figures> figures = new LinkedHashMap<>();
    for (Map.Entry<String, Quantity> entry : device.capacity().entrySet()) {
      String name = entry.getKey();
      Quantity total = entry.getValue();
      // After a device has shrunk, more may be allocated than it has. Nothing is free then.
      BigDecimal free =
          taken || byCounters == Rule.COUNTER
              ? BigDecimal.ZERO
              : left(slot, load, name).max(BigDecimal.ZERO);
      Room room =
          obstacle != null
              ? null
              : new Room(
                  Sizes.of(device.policies().get(name)),
                  free.subtract(load.kept(slot.id().driver(), name)),
                  shares);
      figures.put(
          name,
          new Figures(
              total,
              Quantity.ZERO,
              total.withValue(slot.reserved(name, total)),
              total.withValue(load.amount(slot.id().driver(), name)),
              total.withValue(free),
              room == null ? Quantity.ZERO : total.withValue(room.sizes().largest(room.left())),
              total.withValue(room == null ? free : free.subtract(usable(room))),
              ruledOut == null ? Quantity.ZERO : total.withValue(free),
              load.shares() == 0 ? Quantity.ZERO : total.withValue(free)));
    }
    return new Appraisal(load.shares(), obstacle, figures);
  }

  private static @Nullable Rule ruledOut(Slot slot, @Nullable CounterPool pool) {
    if (slot.obstacle() != null) {
      return slot.obstacle();
    }
    return pool != null && !pool.isValid() ? Rule.POOL : slot.isTainted() ? Rule.TAINT : null;
  }

  private static BigDecimal left(Slot slot, Load load, String capacity) {
    Quantity total = requireNonNull(slot.totals().capacity().get(capacity));
    return total
        .value()
        .subtract(slot.reserved(capacity, total))
        .subtract(load.amount(slot.id().driver(), capacity));
  }

  private BigDecimal usable(Room room) {
    return fills.computeIfAbsent(room, unused -> room.sizes().fill(room.left(), room.shares()));
  }
}
