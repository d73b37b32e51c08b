package dev.shareledger.manifests.cel;

import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;

/**
 * In Kubernetes, asking whether a version or a quantity equals a value of another type is an error.
 * cel-java says false, and so {@code version == "1.2.3"} would quietly match nothing.
 */
final class Equality {
  private static final RuntimeEquality CEL =
      RuntimeEquality.create(RuntimeHelpers.create(), SelectorCompiler.OPTIONS);

  private Equality() {}

  /** CEL's own equality, by which 1 equals 1.0. Values of different types are never an error. */
  static boolean holds(Object left, Object right) {
    return CEL.objectEquals(left, right);
  }

  static void check(String function, Object left, Object right) {
    if (!(left instanceof Semver || left instanceof Quantity)) {
      return;
    }
    if (function.equals("_==_")) {
      checkSameType(left, right);
    } else if (function.equals("@in") && right instanceof List<?> items && !items.contains(left)) {
      items.forEach(item -> checkSameType(left, item));
    }
  }

  private static void checkSameType(Object left, Object right) {
    if (!left.getClass().isInstance(right)) {
      String maker = left instanceof Semver ? "semver" : "quantity";
      throw new IllegalArgumentException(
          left + " can be compared only with a value from " + maker + "(...)");
    }
  }
}
