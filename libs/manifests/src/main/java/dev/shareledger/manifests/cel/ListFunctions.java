package dev.shareledger.manifests.cel;

import com.google.common.primitives.UnsignedLong;
import dev.cel.common.types.OptionalType;
import dev.cel.common.values.CelByteString;
import dev.shareledger.domain.quantity.Quantity;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Kubernetes' library for lists. */
final class ListFunctions {

  /** The most values that a device's attributes have, and so the most that includes looks at. */
  static final int MAX_INCLUDED = 48;

  private static final Type<List<?>> LIST = Type.listOf(Type.ANY.cel());

  private ListFunctions() {}

  static void addTo(Functions functions) {
    functions.method("includes", Type.BOOL, Type.DYN, Type.DYN, ListFunctions::includes);
    functions.method("min", Type.ANY, LIST, items -> least(items, ListFunctions::compare));
    functions.method("max", Type.ANY, LIST, items -> least(items, (a, b) -> compare(b, a)));
    functions.method("sum", Type.ANY, LIST, ListFunctions::sum);
    functions.method("isSorted", Type.BOOL, LIST, ListFunctions::isSorted);
    functions.method(
        "indexOf", Type.INT, LIST, Type.ANY, (items, item) -> places(items, item).min().orElse(-1));
    functions.method(
        "lastIndexOf",
        Type.INT,
        LIST,
        Type.ANY,
        (items, item) -> places(items, item).max().orElse(-1));
    functions.method(
        "unwrapOpt",
        LIST,
        Type.listOf(OptionalType.create(Type.ANY.cel())),
        items -> items.stream().flatMap(item -> ((Optional<?>) item).stream()).toList());
  }

  private static LongStream places(List<?> items, Object wanted) {
    return IntStream.range(0, items.size())
        .filter(i -> Equality.holds(items.get(i), wanted))
        .asLongStream();
  }

  private static boolean includes(Object target, Object wanted) {
    List<?> items = target instanceof List<?> list ? list : List.of(target);
    if (items.stream().limit(MAX_INCLUDED).anyMatch(item -> Equality.holds(item, wanted))) {
      return true;
    }
    if (items.size() > MAX_INCLUDED) {
      throw new IllegalArgumentException(
          "includes looks at " + MAX_INCLUDED + " items at most, not " + items.size());
    }
    return false;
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
    if (left instanceof UnsignedLong a && right instanceof UnsignedLong b) {
      if (a.plus(b).compareTo(a) < 0) {
        throw new ArithmeticException("uint overflow");
      }
      return a.plus(b);
    }
    if (left instanceof Duration a && right instanceof Duration b) {
      return a.plus(b);
    }
    throw new IllegalArgumentException("sum needs numbers of one type, or durations");
  }

  @SuppressWarnings("unchecked") // Both are of one class, which is comparable.
  private static int compare(Object left, Object right) {
    if (left instanceof CelByteString a && right instanceof CelByteString b) {
      return Arrays.compareUnsigned(a.toByteArray(), b.toByteArray());
    }
    boolean ordered =
        left instanceof Comparable && !(left instanceof Quantity || left instanceof Semver);
    if (!ordered || !left.getClass().isInstance(right)) {
      throw new IllegalArgumentException("the items of the list cannot be ordered with <");
    }
    return ((Comparable<Object>) left).compareTo(right);
  }
}
