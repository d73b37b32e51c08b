package dev.shareledger.audit.usage;

import dev.shareledger.audit.capacity.CapacityNames;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Usage as it is shown.
 *
 * @param rows by key, which holds the value of each dimension
 * @param totals by name, in the order that they are shown; none if the query has none
 */
record UsageReport(NavigableMap<String, Line> rows, Map<String, Line> totals) {
  private static final BigDecimal GIBI = BigDecimal.valueOf(1L << 30);

  /**
   * One capacity over time.
   *
   * @param hours in the unit, and rounded
   * @param unit {@code Gi} for a capacity that is counted in powers of two, else empty
   * @param seconds without a unit, and exact
   */
  record Amount(BigDecimal hours, String unit, BigDecimal seconds) {
    Amount plus(Amount other) {
      return of(seconds.add(other.seconds), unit);
    }

    static Amount of(BigDecimal seconds, String unit) {
      BigDecimal hour = unit.isEmpty() ? Accrued.HOUR_NANOS : Accrued.HOUR_NANOS.multiply(GIBI);
      return new Amount(
          seconds.movePointRight(9).divide(hour, Accrued.SCALE, RoundingMode.HALF_EVEN),
          unit,
          seconds);
    }
  }

  /** The figures of a row, or of a total. */
  record Line(BigDecimal deviceHours, SortedMap<String, Amount> capacity) {
    /** Of the rounded figures, so that those add up too. */
    Line minus(Line other) {
      SortedMap<String, Amount> rest = new TreeMap<>(capacity);
      other.capacity.forEach(
          (name, taken) ->
              rest.computeIfPresent(
                  name,
                  (unused, all) ->
                      new Amount(
                          all.hours().subtract(taken.hours()),
                          all.unit(),
                          all.seconds().subtract(taken.seconds()))));
      return new Line(deviceHours.subtract(other.deviceHours), rest);
    }
  }

  static UsageReport of(
      Map<String, Accrued> rows,
      Meter.@Nullable Totals totals,
      CapacityNames names,
      Set<CapacityNames.Key> binary) {
    Function<Accrued, Line> line =
        accrued -> {
          Map<CapacityNames.Key, Amount> amounts = new HashMap<>();
          accrued
              .capacityNanos()
              .forEach(
                  (key, nanos) ->
                      amounts.put(
                          key,
                          Amount.of(nanos.movePointLeft(9), binary.contains(key) ? "Gi" : "")));
          return new Line(accrued.deviceHours(), names.byName(amounts, Amount::plus));
        };
    NavigableMap<String, Line> lines = new TreeMap<>();
    rows.forEach((key, accrued) -> lines.put(key, line.apply(accrued)));
    Map<String, Line> sums = new LinkedHashMap<>();
    if (totals != null) {
      List<Accrued> all = List.of(totals.capacity(), totals.used(), totals.overcommitted());
      // So that every total names every capacity.
      for (Accrued one : all) {
        List.copyOf(one.capacityNanos().keySet())
            .forEach(
                key ->
                    all.forEach(other -> other.addCapacity(key, BigDecimal.ZERO, BigDecimal.ZERO)));
      }
      Line capacity = line.apply(totals.capacity());
      Line used = line.apply(totals.used());
      sums.put("capacity", capacity);
      sums.put("used", used);
      sums.put("idle", capacity.minus(used));
      sums.put("overcommitted", line.apply(totals.overcommitted()));
    }
    return new UsageReport(lines, sums);
  }

  /** Adds a dimension's value to a key. No name or label holds a space, and none sorts first. */
  static void extend(StringBuilder key, @Nullable String value) {
    key.append(key.isEmpty() ? "" : " ").append(value == null ? "-" : "=" + value);
  }

  static List<Optional<String>> valuesOf(String key) {
    return Stream.of(key.split(" "))
        .map(part -> part.equals("-") ? Optional.<String>empty() : Optional.of(part.substring(1)))
        .toList();
  }

  static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
