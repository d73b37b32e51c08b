package dev.shareledger.e2e.reports;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A moment's capacity, found by trying every size. Amounts are whole Gi, or whole numbers. */
final class PlainCapacity {
  private static final BigDecimal GIBI = BigDecimal.valueOf(1L << 30);

  private PlainCapacity() {}

  static int units(String capacity, BigDecimal amount) {
    return (capacity.equals("memory") ? amount.divide(GIBI) : amount).intValueExact();
  }

  /** The figures of some devices, under names such as {@code memory free}. */
  static Map<String, Integer> of(Moment moment, Collection<Moment.Card> cards) {
    Map<String, Integer> sums = new TreeMap<>(Map.of("shares", 0, "available", 0));
    cards.forEach(
        card ->
            of(moment, card)
                .forEach(
                    (name, amount) ->
                        sums.merge(
                            name, amount, name.endsWith("largest") ? Math::max : Integer::sum)));
    sums.put("devices", cards.size());
    return sums;
  }

  private static Map<String, Integer> of(Moment moment, Moment.Card card) {
    List<Moment.Share> shares = moment.sharesOn(card.id());
    Map<String, BigDecimal> held = moment.held().getOrDefault(card.id(), Map.of());
    boolean shareable = card.device().get("allowMultipleAllocations").asBoolean();
    boolean taken = shares.stream().anyMatch(share -> share.isWhole() || !shareable);
    Map<String, Integer> figures = new HashMap<>(Map.of("shares", shares.size()));
    Map<String, int[]> sizes = new HashMap<>();
    Map<String, Integer> left = new HashMap<>();
    card.totals()
        .forEach(
            (name, total) -> {
              left.put(
                  name, units(name, total) - units(name, held.getOrDefault(name, BigDecimal.ZERO)));
              JsonNode policy = card.device().at("/capacity/" + name + "/requestPolicy");
              sizes.put(
                  name,
                  IntStream.rangeClosed(0, left.get(name))
                      .filter(
                          size -> shareable ? allows(name, policy, size) : size == left.get(name))
                      .toArray());
            });
    boolean fits =
        moment.isInUse(card)
            && !taken
            && sizes.values().stream().allMatch(valid -> valid.length > 0);
    int most =
        !fits
            ? 0
            : sizes.keySet().stream()
                .mapToInt(
                    name -> sizes.get(name)[0] == 0 ? 100 : left.get(name) / sizes.get(name)[0])
                .min()
                .orElseThrow();
    figures.put("available", fits ? 1 : 0);
    card.totals()
        .forEach(
            (name, total) -> {
              int free = taken ? 0 : Math.max(0, left.get(name));
              figures.put(name + " total", units(name, total));
              figures.put(name + " allocated", units(name, total) - left.get(name));
              figures.put(name + " free", free);
              figures.put(
                  name + " largest", fits ? IntStream.of(sizes.get(name)).max().orElseThrow() : 0);
              figures.put(name + " stranded", free - fill(sizes.get(name), free, most));
              figures.put(name + " unschedulable", moment.isInUse(card) ? 0 : free);
            });
    return figures;
  }

  private static boolean allows(String name, JsonNode policy, int size) {
    ToIntFunction<JsonNode> units = quantity -> units(name, Moment.amount(quantity));
    JsonNode range = policy.path("validRange");
    if (range.isMissingNode()) {
      return policy.path("validValues").isEmpty()
          || policy
              .get("validValues")
              .valueStream()
              .anyMatch(value -> units.applyAsInt(value) == size);
    }
    int over = size - units.applyAsInt(range.get("min"));
    return over >= 0
        && (!range.has("max") || size <= units.applyAsInt(range.get("max")))
        && (!range.has("step") || over % units.applyAsInt(range.get("step")) == 0);
  }

  private static int fill(int[] sizes, int room, int shares) {
    int[] fewest = new int[room + 1];
    int best = 0;
    for (int sum = 1; sum <= room; sum++) {
      int whole = sum;
      fewest[sum] =
          1
              + IntStream.of(sizes)
                  .filter(size -> size > 0 && size <= whole)
                  .map(size -> fewest[whole - size])
                  .min()
                  .orElse(1_000);
      best = fewest[sum] <= shares ? sum : best;
    }
    return best;
  }
}
