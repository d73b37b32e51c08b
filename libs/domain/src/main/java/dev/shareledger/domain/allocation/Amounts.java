package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.function.BinaryOperator;

/** Arithmetic on lists that hold one amount for each capacity of a device, in name order. */
final class Amounts {
  private Amounts() {}

  /** An empty need is always covered. */
  static boolean covers(List<Quantity> left, List<Quantity> needed) {
    for (int i = 0; i < needed.size(); i++) {
      if (needed.get(i).exceeds(left.get(i))) {
        return false;
      }
    }
    return true;
  }

  static List<Quantity> minus(List<Quantity> left, List<Quantity> taken) {
    return combine(left, taken, Quantity::minus);
  }

  static List<Quantity> max(List<Quantity> one, List<Quantity> other) {
    if (covers(one, other)) {
      return one;
    }
    return covers(other, one) ? other : combine(one, other, Quantity::max);
  }

  static List<Quantity> min(List<Quantity> one, List<Quantity> other) {
    return covers(other, one) ? one : combine(one, other, Quantity::min);
  }

  private static List<Quantity> combine(
      List<Quantity> one, List<Quantity> other, BinaryOperator<Quantity> operation) {
    Quantity[] result = new Quantity[one.size()];
    for (int i = 0; i < result.length; i++) {
      result[i] = operation.apply(one.get(i), other.get(i));
    }
    return List.of(result);
  }
}
