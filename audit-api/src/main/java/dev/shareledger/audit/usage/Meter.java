package dev.shareledger.audit.usage;

import dev.shareledger.audit.capacity.CapacityNames;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one device through time, and books what is held of it. Times are nanoseconds. */
final class Meter {
  /** What all devices had, what holders took of that, and what they held beyond it. */
  record Totals(Accrued capacity, Accrued used, Accrued overcommitted) {
    Totals() {
      this(new Accrued(), new Accrued(), new Accrued());
    }
  }

  /** One charge while it stands. With no capacity, it is the charge for the whole device. */
  static final class Holding {
    private final String holder;
    private final CapacityNames.@Nullable Key capacity;
    private final BigDecimal amount;
    private final Accrued row;
    private long since;

    Holding(String holder, CapacityNames.@Nullable Key capacity, BigDecimal amount, Accrued row) {
      this.holder = holder;
      this.capacity = capacity;
      this.amount = amount;
      this.row = row;
    }
  }

  private final @Nullable Totals totals;
  private final Set<Holding> holdings = new LinkedHashSet<>();
  private final Set<String> wholeHolders = new HashSet<>();
  private final Map<CapacityNames.Key, BigDecimal> held = new HashMap<>(2);
  private @Nullable Shape shape;
  private long since;

  /** The totals are null if nobody asked for them. */
  Meter(@Nullable Totals totals) {
    this.totals = totals;
  }

  /** The shape is null once the device has gone. */
  void reshape(@Nullable Shape next, long now) {
    bookAll(now);
    shape = next;
  }

  void begin(Holding holding, long now) {
    if (holding.capacity == null) {
      bookAll(now);
      wholeHolders.add(holding.holder);
    } else {
      bookTotals(now);
      held.merge(holding.capacity, holding.amount, BigDecimal::add);
    }
    holding.since = now;
    holdings.add(holding);
  }

  void end(Holding holding, long now) {
    if (holding.capacity == null) {
      bookAll(now);
      wholeHolders.remove(holding.holder);
    } else {
      bookTotals(now);
      book(holding, now);
      held.merge(holding.capacity, holding.amount.negate(), BigDecimal::add);
    }
    holdings.remove(holding);
  }

  void bookAll(long now) {
    bookTotals(now);
    holdings.forEach(holding -> book(holding, now));
  }

  private void book(Holding holding, long now) {
    if (now == holding.since) {
      return;
    }
    BigDecimal nanos = BigDecimal.valueOf(now - holding.since);
    holding.since = now;
    if (holding.capacity != null) {
      holding.row.addCapacity(holding.capacity, holding.amount, nanos);
    }
    if (shape != null) {
      holding.row.addDevices(partsOf(holding, shape), shape.parts(), nanos);
    }
  }

  /** Who holds the device whole has all of it, whatever it has grown or shrunk to. */
  private BigDecimal partsOf(Holding holding, Shape device) {
    if (holding.capacity == null) {
      return device.parts();
    }
    return wholeHolders.contains(holding.holder)
        ? BigDecimal.ZERO
        : device.partsOf(holding.capacity, holding.amount);
  }

  private void bookTotals(long now) {
    BigDecimal nanos = BigDecimal.valueOf(now - since);
    since = now;
    if (totals == null || nanos.signum() == 0) {
      return;
    }
    Map<CapacityNames.Key, BigDecimal> offered = shape == null ? Map.of() : shape.totals();
    for (Map.Entry<CapacityNames.Key, BigDecimal> total : offered.entrySet()) {
      totals.capacity().addCapacity(total.getKey(), total.getValue(), nanos);
    }
    for (Map.Entry<CapacityNames.Key, BigDecimal> amount : held.entrySet()) {
      BigDecimal used =
          amount.getValue().min(offered.getOrDefault(amount.getKey(), BigDecimal.ZERO));
      totals.used().addCapacity(amount.getKey(), used, nanos);
      totals.overcommitted().addCapacity(amount.getKey(), amount.getValue().subtract(used), nanos);
    }
    if (shape != null) {
      BigDecimal taken = partsTaken(shape);
      BigDecimal used = taken.min(shape.parts());
      totals.capacity().addDevices(BigDecimal.ONE, BigDecimal.ONE, nanos);
      totals.used().addDevices(used, shape.parts(), nanos);
      totals.overcommitted().addDevices(taken.subtract(used), shape.parts(), nanos);
    }
  }

  private BigDecimal partsTaken(Shape device) {
    Stream<BigDecimal> parts =
        wholeHolders.isEmpty()
            ? held.entrySet().stream()
                .map(amount -> device.partsOf(amount.getKey(), amount.getValue()))
            : holdings.stream().map(holding -> partsOf(holding, device));
    return parts.reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
