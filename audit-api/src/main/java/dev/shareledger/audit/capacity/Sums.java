package dev.shareledger.audit.capacity;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.BinaryOperator;

/** Amounts, added up by capacity. */
final class Sums<T> {
  private final BinaryOperator<T> plus;
  private final CapacityNames names = new CapacityNames();
  private final Map<CapacityNames.Key, T> sums = new LinkedHashMap<>();

  Sums(BinaryOperator<T> plus) {
    this.plus = plus;
  }

  void add(String driver, String name, T amounts) {
    sums.merge(names.add(driver, name), amounts, plus);
  }

  SortedMap<String, T> byName() {
    return names.byName(sums, plus);
  }
}
