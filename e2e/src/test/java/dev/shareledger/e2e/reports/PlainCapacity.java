package dev.shareledger.e2e.reports;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    Map<String, Integer> sums = new TreeMap<>(Map.of("shares", 0, "available", 0, "tainted", 0));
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
    List<JsonNode> kept = moment.earmarks().getOrDefault(card.id(), List.of());
    boolean shareable = card.device().get("allowMultipleAllocations").asBoolean();
    boolean taken =
        shares.stream().anyMatch(share -> share.isWhole() || !shareable)
            || lacksCounters(moment, card, List.of());
    Map<String, int[]> sizes = new HashMap<>();
    Map<String, Integer> room = new HashMap<>();
    for (String name : card.totals().keySet()) {
      room.put(
          name,
          left(moment, card, name)
              - kept.stream()
                  .mapToInt(part -> units(name, Moment.amount(part.at("/amounts/" + name))))
                  .sum());
      sizes.put(name, sizesOf(card, name, room.get(name)));
    }
    boolean fits =
        moment.isInUse(card)
            && !taken
            && kept.stream().allMatch(part -> shareable && part.get("shared").asBoolean())
            && !lacksCounters(moment, card, List.copyOf(moment.earmarks().keySet()))
            && sizes.values().stream().allMatch(valid -> valid.length > 0);
    int most =
        !fits
            ? 0
            : sizes.keySet().stream()
                .mapToInt(
                    name -> sizes.get(name)[0] == 0 ? 100 : room.get(name) / sizes.get(name)[0])
                .min()
                .orElseThrow();
    Map<String, Integer> figures = new HashMap<>(Map.of("shares", shares.size()));
    figures.put("available", fits ? 1 : 0);
    figures.put("tainted", moment.isTainted(card) ? 1 : 0);
    card.totals()
        .forEach(
            (name, total) -> {
              int free = taken ? 0 : Math.max(0, left(moment, card, name));
              int reserved = units(name, moment.reserve(card, name));
              int allocated = units(name, total) - reserved - left(moment, card, name);
              figures.put(name + " total", units(name, total));
              figures.put(name + " reserved", reserved);
              figures.put(name + " allocated", allocated);
              figures.put(name + " free", free);
              figures.put(name + " fragmented", shares.isEmpty() ? 0 : free);
              figures.put(
                  name + " largest", fits ? IntStream.of(sizes.get(name)).max().orElseThrow() : 0);
              figures.put(
                  name + " stranded",
                  free - (fits ? fill(sizes.get(name), room.get(name), most) : 0));
              figures.put(name + " unschedulable", moment.isInUse(card) ? 0 : free);
            });
    return figures;
  }

  private static int[] sizesOf(Moment.Card card, String name, int room) {
    boolean shareable = card.device().get("allowMultipleAllocations").asBoolean();
    JsonNode policy = card.device().at("/capacity/" + name + "/requestPolicy");
    return IntStream.rangeClosed(0, room)
        .filter(size -> shareable ? allows(name, policy, size) : size == room)
        .toArray();
  }

  private static int left(Moment moment, Moment.Card card, String name) {
    BigDecimal held =
        moment.held().getOrDefault(card.id(), Map.of()).getOrDefault(name, BigDecimal.ZERO);
    return units(name, card.totals().get(name).subtract(moment.reserve(card, name)).subtract(held));
  }

  /** Whether a counter of the card would be exceeded, were it and some others held too. */
  private static boolean lacksCounters(Moment moment, Moment.Card card, List<String> others) {
    if (card.draws().isEmpty() || !card.poolIsSound()) {
      return false;
    }
    Map<String, BigDecimal> taken =
        moment.countersTaken(false, Stream.concat(others.stream(), Stream.of(card.id())).toList());
    return card.draws().keySet().stream()
        .map(name -> card.poolId() + " " + name)
        .anyMatch(name -> taken.get(name).compareTo(moment.counterTotals(false).get(name)) > 0);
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
