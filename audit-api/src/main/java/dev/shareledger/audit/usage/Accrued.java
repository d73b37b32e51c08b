package dev.shareledger.audit.usage;

import dev.shareledger.audit.capacity.CapacityNames;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Capacity and devices, each multiplied by time. Nothing is rounded until it is read. */
final class Accrued {
  /** The decimal places of a figure in hours. */
  static final int SCALE = 9;

  static final BigDecimal HOUR_NANOS = BigDecimal.valueOf(Duration.ofHours(1).toNanos());

  private record Fraction(BigDecimal numerator, BigDecimal denominator) {}

  private final Map<CapacityNames.Key, BigDecimal> capacityNanos = new HashMap<>(2);
  // A third of a device is no decimal, so parts are summed by their denominator.
  private final Map<BigDecimal, BigDecimal> deviceNanos = new HashMap<>(2);

  void addCapacity(CapacityNames.Key capacity, BigDecimal amount, BigDecimal nanos) {
    capacityNanos.merge(capacity, amount.multiply(nanos), BigDecimal::add);
  }

  void addDevices(BigDecimal numerator, BigDecimal denominator, BigDecimal nanos) {
    if (numerator.signum() != 0) {
      deviceNanos.merge(denominator, numerator.multiply(nanos), BigDecimal::add);
    }
  }

  Map<CapacityNames.Key, BigDecimal> capacityNanos() {
    return capacityNanos;
  }

  BigDecimal deviceHours() {
    Fraction sum =
        sum(
            deviceNanos.entrySet().stream()
                .map(part -> new Fraction(part.getValue(), part.getKey()))
                .toList());
    return sum.numerator()
        .divide(sum.denominator().multiply(HOUR_NANOS), SCALE, RoundingMode.HALF_EVEN);
  }

  /** By halves, which keeps the numbers short until the last steps. */
  private static Fraction sum(List<Fraction> parts) {
    if (parts.size() <= 1) {
      return parts.isEmpty() ? new Fraction(BigDecimal.ZERO, BigDecimal.ONE) : parts.get(0);
    }
    Fraction one = sum(parts.subList(0, parts.size() / 2));
    Fraction other = sum(parts.subList(parts.size() / 2, parts.size()));
    return new Fraction(
        one.numerator()
            .multiply(other.denominator())
            .add(other.numerator().multiply(one.denominator())),
        one.denominator().multiply(other.denominator()));
  }
}
