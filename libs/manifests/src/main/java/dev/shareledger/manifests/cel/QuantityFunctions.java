package dev.shareledger.manifests.cel;

import dev.shareledger.domain.quantity.Quantity;

/** Kubernetes' library for quantities. */
final class QuantityFunctions {
  private QuantityFunctions() {}

  static void addTo(Functions functions) {
    Type<Quantity> quantity = Type.QUANTITY;
    functions.parser("quantity", "isQuantity", quantity, Quantity::parse);
    functions.ordering(quantity);
    functions.global("sign", Type.INT, quantity, amount -> (long) amount.signum());
    functions.method("add", quantity, quantity, quantity, Quantity::plus);
    functions.method("add", quantity, quantity, Type.INT, (a, b) -> a.plus(Quantity.of(b)));
    functions.method("sub", quantity, quantity, quantity, Quantity::minus);
    functions.method("sub", quantity, quantity, Type.INT, (a, b) -> a.minus(Quantity.of(b)));
    functions.method("isInteger", Type.BOOL, quantity, QuantityFunctions::isInteger);
    functions.method("asInteger", Type.INT, quantity, QuantityFunctions::asInteger);
    functions.method(
        "asApproximateFloat", Type.DOUBLE, quantity, amount -> amount.value().doubleValue());
  }

  private static boolean isInteger(Quantity amount) {
    return amount.value().scale() == 0 && amount.value().toBigInteger().bitLength() < Long.SIZE;
  }

  private static long asInteger(Quantity amount) {
    if (!isInteger(amount)) {
      throw new IllegalArgumentException(amount + " is not a whole number that fits in 64 bits");
    }
    return amount.value().longValueExact();
  }
}
