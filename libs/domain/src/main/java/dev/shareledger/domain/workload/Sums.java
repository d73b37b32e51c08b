package dev.shareledger.domain.workload;

import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Arithmetic on amounts by a resource's name, where a missing one is zero. */
public final class Sums {
  private Sums() {}

  public static Quantity of(Map<String, Quantity> amounts, String name) {
    return amounts.getOrDefault(name, Quantity.ZERO);
  }

  public static Map<String, Quantity> plus(Map<String, Quantity> one, Map<String, Quantity> other) {
    return one.isEmpty() ? other : combine(one, other, Quantity::plus);
  }

  public static Map<String, Quantity> minus(
      Map<String, Quantity> one, Map<String, Quantity> other) {
    return one.isEmpty() && other.isEmpty()
        ? one
        : withoutZeros(combine(one, other, Quantity::minus));
  }

  public static Map<String, Quantity> max(Map<String, Quantity> one, Map<String, Quantity> other) {
    return combine(one, other, Quantity::max);
  }

  public static Map<String, Quantity> withoutZeros(Map<String, Quantity> amounts) {
    Map<String, Quantity> rest = new HashMap<>(amounts);
    rest.values().removeIf(Quantity::isZero);
    return rest;
  }

  private static Map<String, Quantity> combine(
      Map<String, Quantity> one, Map<String, Quantity> other, BinaryOperator<Quantity> operation) {
    if (other.isEmpty()) {
      return one;
    }
    Map<String, Quantity> result = new HashMap<>(one);
    other.forEach((name, amount) -> result.put(name, operation.apply(of(one, name), amount)));
    return result;
  }
}
