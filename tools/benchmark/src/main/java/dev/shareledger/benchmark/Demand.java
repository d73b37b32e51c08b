package dev.shareledger.benchmark;

import java.util.List;
import java.util.SplittableRandom;

/**
 * A made-up stream of claims, the same for the same seed. One arrives at each step, and steps are
 * the only time there is.
 */
final class Demand {
  /** So many claims in a hundred ask for this much. */
  record Size(int gib, int percent) {}

  /** A claim that would hold so much for so many steps. */
  record Arrival(int gib, long steps) {}

  static final List<Size> SIZES =
      List.of(
          new Size(3, 25),
          new Size(8, 25),
          new Size(12, 20),
          new Size(20, 15),
          new Size(40, 10),
          new Size(80, 5));

  // Four in five live for up to the mean lifetime, so the others' limit must be six times that.
  private static final int ONE_LONG_IN = 5;
  private static final int LONGEST = 6;

  private final SplittableRandom random;
  private final double meanSteps;

  /** If all were admitted, the live claims would on average ask for {@code offeredGib}. */
  Demand(long seed, double offeredGib) {
    random = new SplittableRandom(seed);
    meanSteps =
        offeredGib / SIZES.stream().mapToDouble(size -> size.gib() * size.percent() / 100.0).sum();
  }

  /** After so many steps, nothing that arrived on the empty fleet is left. */
  long longestLife() {
    return (long) Math.ceil(LONGEST * meanSteps);
  }

  Arrival next() {
    int draw = random.nextInt(100);
    int index = 0;
    while (draw >= SIZES.get(index).percent()) {
      draw -= SIZES.get(index++).percent();
    }
    double limit = random.nextInt(ONE_LONG_IN) == 0 ? LONGEST * meanSteps : meanSteps;
    return new Arrival(SIZES.get(index).gib(), 1 + (long) random.nextDouble(limit));
  }
}
