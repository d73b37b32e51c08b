package dev.shareledger.audit.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizesTest {
  private static Quantity of(int amount) {
    return Quantity.of(amount);
  }

  private static RequestPolicy random(Random random) {
    int min = random.nextInt(8);
    int step = 1 + random.nextInt(7);
    Quantity max = random.nextBoolean() ? null : of(min + step * random.nextInt(4));
    return switch (random.nextInt(4)) {
      case 0 -> new RequestPolicy(null, List.of(), null);
      case 1 -> new RequestPolicy(null, List.of(), new RequestPolicy.Range(of(min), max, null));
      case 2 -> new RequestPolicy(null, List.of(), new RequestPolicy.Range(of(min), max, of(step)));
      default ->
          new RequestPolicy(
              null,
              random
                  .ints(1 + random.nextInt(5), 0, 25)
                  .distinct()
                  .sorted()
                  .mapToObj(Quantity::of)
                  .toList(),
              null);
    };
  }

  @Test
  void agreesWithTryingEveryRunOfRequests() {
    Random random = new Random(11);
    for (int round = 0; round < 3_000; round++) {
      RequestPolicy policy = random(random);
      Sizes sizes = Sizes.of(policy);
      int room = sizes.min().intValue() + random.nextInt(45);
      int[] charges =
          IntStream.rangeClosed(0, room)
              .mapToObj(asked -> policy.roundUp(of(asked)))
              .filter(Objects::nonNull)
              .mapToInt(charge -> charge.value().intValue())
              .filter(charge -> charge <= room)
              .distinct()
              .toArray();
      BigDecimal most = sizes.mostShares(BigDecimal.valueOf(room));
      // Another capacity may allow fewer shares than this one does.
      BigDecimal limit = BigDecimal.valueOf(1 + random.nextInt(5));
      BigDecimal shares = random.nextBoolean() ? most : most == null ? limit : most.min(limit);
      BitSet sums = BitSet.valueOf(new long[] {1});
      for (int share = 0; share < (shares == null ? room : shares.intValue()); share++) {
        sums.stream()
            .boxed()
            .toList()
            .forEach(
                sum ->
                    IntStream.of(charges)
                        .filter(charge -> sum + charge <= room)
                        .forEach(charge -> sums.set(sum + charge)));
      }

      assertThat(
              List.of(
                  sizes.largest(BigDecimal.valueOf(room)).intValueExact(),
                  sizes.fill(BigDecimal.valueOf(room), shares).intValueExact()))
          .as("%s in %d, %s shares", policy, room, shares)
          .containsExactly(IntStream.of(charges).max().orElseThrow(), sums.length() - 1);
    }
  }

  @Test
  void fractionsAreExact() {
    Sizes sizes =
        Sizes.of(
            new RequestPolicy(null, List.of(Quantity.parse("300m"), Quantity.parse("450m")), null));

    assertThat(sizes.fill(BigDecimal.ONE, sizes.mostShares(BigDecimal.ONE)))
        .isEqualByComparingTo("0.9");
  }

  @Test
  void aSearchThatIsTooLongCallsNothingStrandedThatMayNotBe() {
    List<Quantity> values =
        new Random(5)
            .longs(10, 1L << 40, 1L << 41)
            .map(value -> value * 4)
            .sorted()
            .mapToObj(Quantity::of)
            .toList();
    Sizes sizes = Sizes.of(new RequestPolicy(null, values, null));
    BigDecimal room = BigDecimal.valueOf((1L << 50) + 3);

    assertThat(sizes.fill(room, sizes.mostShares(room)))
        .isEqualByComparingTo(BigDecimal.valueOf(1L << 50));
  }
}
