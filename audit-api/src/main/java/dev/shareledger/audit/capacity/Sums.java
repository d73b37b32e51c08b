package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Amounts by capacity. Two drivers' capacities of one name are different things, and stay apart.
 */
final class Sums {
  private record Name(String driver, String name) {}

  /** The total and free amounts are null where they have no meaning, as for a tenant. */
  record Amounts(@Nullable Quantity total, Quantity allocated, @Nullable Quantity free) {
    Amounts plus(Amounts other) {
      return new Amounts(
          add(total, other.total), allocated.plus(other.allocated), add(free, other.free));
    }

    private static @Nullable Quantity add(@Nullable Quantity one, @Nullable Quantity other) {
      return one == null || other == null ? null : one.plus(other);
    }
  }

  private final Map<Name, Amounts> sums = new HashMap<>();
  private final Map<Name, String> spellings = new HashMap<>();

  void add(String driver, String name, Amounts amounts) {
    Name key = new Name(driver, QualifiedNames.canonical(driver, name));
    sums.merge(key, amounts, Amounts::plus);
    spellings.putIfAbsent(key, name);
  }

  /** A bare name that two drivers use gets each driver's domain. */
  SortedMap<String, Amounts> byName() {
    Map<String, Long> uses =
        spellings.values().stream()
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    SortedMap<String, Amounts> named = new TreeMap<>();
    spellings.forEach(
        (key, name) ->
            named.merge(
                uses.getOrDefault(name, 0L) > 1 && !name.contains("/")
                    ? key.driver() + "/" + name
                    : name,
                requireNonNull(sums.get(key)),
                Amounts::plus));
    return named;
  }
}
