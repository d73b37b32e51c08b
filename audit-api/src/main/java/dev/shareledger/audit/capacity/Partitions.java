package dev.shareledger.audit.capacity;

import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Devices that draw on one set of counters, and so cannot all be held at once. Their figures are
 * not sums, but bounds on what they can give together. Choosing the best of them is a knapsack
 * problem, so each bound lets a device count in part, and may be too high but never too low.
 *
 * @param totals of the set's counters, by name
 * @param left what held devices leave of those
 */
record Partitions(List<Part> parts, Map<String, BigDecimal> totals, Map<String, BigDecimal> left) {
  private static final int SCALE = 30;

  /**
   * One device.
   *
   * @param draws what it takes of the set while it is held
   */
  record Part(Map<String, Figures> capacity, Map<String, BigDecimal> draws, boolean held) {}

  private record Item(BigDecimal value, BigDecimal weight) {}

  /** By the capacity's name. */
  Map<String, Figures> figures() {
    Map<String, Figures> sums = new LinkedHashMap<>();
    parts.forEach(
        part ->
            part.capacity().forEach((name, figures) -> sums.merge(name, figures, Figures::plus)));
    sums.replaceAll(this::bounded);
    return sums;
  }

  private Figures bounded(String name, Figures sum) {
    BigDecimal total = most(name, Figures::total, parts, totals);
    BigDecimal grantable =
        most(name, each -> each.total().minus(each.reserved()), parts, totals).min(total);
    BigDecimal free = more(name, Figures::free);
    BigDecimal schedulable = more(name, each -> each.free().minus(each.unschedulable())).min(free);
    BigDecimal usable = more(name, each -> each.free().minus(each.stranded())).min(schedulable);
    Quantity unit = sum.total();
    return new Figures(
        unit.withValue(total),
        unit.withValue(unit.value().subtract(total)),
        unit.withValue(total.subtract(grantable)),
        sum.allocated(),
        unit.withValue(free),
        sum.largest(),
        unit.withValue(free.subtract(usable)),
        unit.withValue(free.subtract(schedulable)),
        sum.fragmented());
  }

  /** The most of a figure from now on. Held devices have paid their counters already. */
  private BigDecimal more(String name, Function<Figures, Quantity> figure) {
    return parts.stream()
        .filter(Part::held)
        .map(part -> valueOf(part, name, figure))
        .reduce(
            most(name, figure, parts.stream().filter(part -> !part.held()).toList(), left),
            BigDecimal::add);
  }

  private static BigDecimal valueOf(Part part, String name, Function<Figures, Quantity> figure) {
    Figures figures = part.capacity().get(name);
    return figures == null ? BigDecimal.ZERO : figure.apply(figures).value();
  }

  private static BigDecimal most(
      String name,
      Function<Figures, Quantity> figure,
      List<Part> among,
      Map<String, BigDecimal> room) {
    Function<Part, BigDecimal> value = part -> valueOf(part, name, figure);
    List<Part> fitting =
        among.stream().filter(part -> value.apply(part).signum() > 0 && fits(part, room)).toList();
    if (fitting.isEmpty()) {
      return BigDecimal.ZERO;
    }
    // Each counter is a limit, and so is their sum: eight counters of one slot each are eight
    // slots.
    List<Set<String>> limits = new ArrayList<>(List.of(room.keySet()));
    room.keySet().forEach(counter -> limits.add(Set.of(counter)));
    BigDecimal bound = fitting.stream().map(value).reduce(BigDecimal.ZERO, BigDecimal::add);
    for (Set<String> limit : limits) {
      List<String> counters =
          limit.stream()
              .filter(
                  counter ->
                      fitting.stream()
                          .anyMatch(
                              part ->
                                  part.draws().getOrDefault(counter, BigDecimal.ZERO).signum() > 0))
              .toList();
      List<Item> items =
          fitting.stream()
              .map(part -> new Item(value.apply(part), weight(part, counters, room)))
              .toList();
      bound = bound.min(fill(items, BigDecimal.valueOf(counters.size())));
    }
    return Sizes.roundDown(bound, fitting.stream().map(value).reduce(Sizes::gcd).orElseThrow());
  }

  private static boolean fits(Part part, Map<String, BigDecimal> room) {
    return part.draws().entrySet().stream()
        .allMatch(
            draw ->
                draw.getValue().compareTo(room.getOrDefault(draw.getKey(), BigDecimal.ZERO)) <= 0);
  }

  /** The sum of the parts that a device takes of some counters' room. */
  private static BigDecimal weight(Part part, List<String> counters, Map<String, BigDecimal> room) {
    return counters.stream()
        .map(
            counter ->
                part.draws()
                    .getOrDefault(counter, BigDecimal.ZERO)
                    .divide(room.get(counter), SCALE, RoundingMode.FLOOR))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** Takes the items that give most for their weight, and the last of them in part. */
  private static BigDecimal fill(List<Item> items, BigDecimal room) {
    List<Item> best = new ArrayList<>(items);
    best.sort(
        (one, other) ->
            other.value().multiply(one.weight()).compareTo(one.value().multiply(other.weight())));
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal rest = room;
    for (Item item : best) {
      if (item.weight().compareTo(rest) > 0) {
        return sum.add(
            item.value().multiply(rest).divide(item.weight(), SCALE, RoundingMode.CEILING));
      }
      sum = sum.add(item.value());
      rest = rest.subtract(item.weight());
    }
    return sum;
  }
}
