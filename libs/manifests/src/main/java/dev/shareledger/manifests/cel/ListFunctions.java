package dev.shareledger.manifests.cel;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Kubernetes' library for lists. */
final class ListFunctions {

  private static final Type<List<?>> LIST = Type.listOf(Type.ANY.cel());

  private ListFunctions() {}

  static void addTo(Functions functions) {
    functions.method("min", Type.ANY, LIST, items -> least(items, ListFunctions::compare));
    functions.method("max", Type.ANY, LIST, items -> least(items, (a, b) -> compare(b, a)));
    functions.method("sum", Type.ANY, LIST, ListFunctions::sum);
    functions.method("isSorted", Type.BOOL, LIST, ListFunctions::isSorted);
    functions.method(
        "indexOf", Type.INT, LIST, Type.ANY, (items, item) -> (long) items.indexOf(item));
    functions.method(
        "lastIndexOf", Type.INT, LIST, Type.ANY, (items, item) -> (long) items.lastIndexOf(item));
  }

  private static Object least(List<?> items, Comparator<Object> order) {
    return items.stream()
        .min(order)
        .orElseThrow(() -> new IllegalArgumentException("an empty list has no min or max"));
  }

  private static boolean isSorted(List<?> items) {
    return IntStream.range(1, items.size())
        .allMatch(i -> compare(items.get(i - 1), items.get(i)) <= 0);
  }

  private static Object sum(List<?> items) {
    return items.stream().map(Object.class::cast).reduce(ListFunctions::plus).orElse(0L);
  }

  private static Object plus(Object left, Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Math.addExact(a, b);
    }
    if (left instanceof Double a && right instanceof Double b) {
      return a + b;
    }
    throw new IllegalArgumentException("sum needs a list of ints or a list of doubles");
  }

  @SuppressWarnings("unchecked") // Both are of one class, which is comparable.
  private static int compare(Object left, Object right) {
    boolean ordered =
        left instanceof Comparable && !(left instanceof Quantity || left instanceof Semver);
    if (!ordered || !left.getClass().isInstance(right)) {
      throw new IllegalArgumentException("the items of the list cannot be ordered with <");
    }
    return ((Comparable<Object>) left).compareTo(right);
  }
}
