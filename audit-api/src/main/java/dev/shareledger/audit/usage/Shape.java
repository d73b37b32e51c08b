package dev.shareledger.audit.usage;

import dev.shareledger.audit.capacity.CapacityNames;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/**
 * A device's capacities. Each counts for an equal part of the device, so that shares which fit it
 * never add up to more than one.
 *
 * @param weights an amount of a capacity is {@code amount × weight / parts} of the device
 */
record Shape(
    Map<CapacityNames.Key, BigDecimal> totals,
    Map<CapacityNames.Key, BigDecimal> weights,
    BigDecimal parts) {
  static Shape of(Map<CapacityNames.Key, BigDecimal> totals) {
    Map<CapacityNames.Key, BigDecimal> weights = new HashMap<>(totals);
    weights.values().removeIf(total -> total.signum() == 0);
    BigDecimal product = weights.values().stream().reduce(BigDecimal.ONE, BigDecimal::multiply);
    weights.replaceAll((capacity, total) -> product.divide(total));
    return new Shape(
        totals, weights, product.multiply(BigDecimal.valueOf(Math.max(1, weights.size()))));
  }

  BigDecimal partsOf(CapacityNames.Key capacity, BigDecimal amount) {
    return amount.multiply(weights.getOrDefault(capacity, BigDecimal.ZERO));
  }
}
