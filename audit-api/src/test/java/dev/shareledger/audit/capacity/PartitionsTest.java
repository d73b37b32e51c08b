package dev.shareledger.audit.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PartitionsTest {
  private static Partitions.Part part(int size, Map<String, Integer> draws, boolean held) {
    Quantity total = Quantity.of(size);
    Quantity none = Quantity.ZERO;
    Quantity free = held ? none : total;
    return new Partitions.Part(
        Map.of(
            "memory",
            new Figures(total, none, none, held ? total : none, free, free, none, none, none)),
        amounts(draws),
        held);
  }

  private static Map<String, BigDecimal> amounts(Map<String, Integer> numbers) {
    return numbers.keySet().stream()
        .collect(Collectors.toMap(name -> name, name -> BigDecimal.valueOf(numbers.get(name))));
  }

  private static List<Integer> totalOverlapAndFree(
      List<Partitions.Part> parts, Map<String, Integer> totals, Map<String, Integer> left) {
    Figures figures = new Partitions(parts, amounts(totals), amounts(left)).figures().get("memory");
    return Stream.of(figures.total(), figures.overlap(), figures.free())
        .map(amount -> amount.value().intValueExact())
        .toList();
  }

  @Test
  void aCardAndItsHalvesAreOneCard() {
    List<Partitions.Part> parts =
        List.of(
            part(40, Map.of("memory", 40), false),
            part(20, Map.of("memory", 20), true),
            part(20, Map.of("memory", 20), false));

    assertThat(totalOverlapAndFree(parts, Map.of("memory", 40), Map.of("memory", 20)))
        .containsExactly(40, 40, 20);
  }

  @Test
  void countersOfOneSlotEachAddUpToTheCard() {
    Map<String, Integer> slots = Map.of("a", 1, "b", 1, "c", 1);
    List<Partitions.Part> parts =
        new ArrayList<>(List.of(part(15, slots, false), part(10, Map.of("a", 1, "b", 1), false)));
    slots.keySet().forEach(slot -> parts.add(part(5, Map.of(slot, 1), false)));

    assertThat(totalOverlapAndFree(parts, slots, slots)).containsExactly(15, 25, 15);
  }

  @Test
  void noChoiceOfDevicesBeatsTheBoundAndMostReachIt() {
    int exact = 0;
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      Map<String, Integer> totals = Map.of("a", random.nextInt(9), "b", random.nextInt(9));
      List<Partitions.Part> parts =
          Stream.generate(
                  () ->
                      part(
                          5 * (1 + random.nextInt(3)),
                          Map.of("a", random.nextInt(5), "b", random.nextInt(5)),
                          false))
              .limit(1 + random.nextInt(6))
              .toList();
      int best = best(parts, totals.get("a"), totals.get("b"));
      int bound = totalOverlapAndFree(parts, totals, totals).get(0);

      assertThat(bound).as("seed %d", seed).isGreaterThanOrEqualTo(best);
      exact += bound == best ? 1 : 0;
    }
    assertThat(exact).isGreaterThan(350);
  }

  private static int best(List<Partitions.Part> parts, int a, int b) {
    if (a < 0 || b < 0 || parts.isEmpty()) {
      return a < 0 || b < 0 ? Integer.MIN_VALUE : 0;
    }
    Partitions.Part first = parts.get(0);
    List<Partitions.Part> rest = parts.subList(1, parts.size());
    return Math.max(
        best(rest, a, b),
        first.capacity().get("memory").total().value().intValue()
            + best(
                rest,
                a - first.draws().get("a").intValue(),
                b - first.draws().get("b").intValue()));
  }
}
