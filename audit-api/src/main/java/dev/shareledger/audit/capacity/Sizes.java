package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes that a share of one capacity may have, and what they can make of the room that is left.
 *
 * @param values in ascending order; if there are none, the range applies
 */
record Sizes(
    List<BigDecimal> values, BigDecimal min, @Nullable BigDecimal max, @Nullable BigDecimal step) {
  /** Filling room with listed sizes is a knapsack problem, so the search is bounded. */
  private static final int MAX_STEPS = 10_000;

  static Sizes of(@Nullable RequestPolicy policy) {
    RequestPolicy.Range range = policy == null ? null : policy.validRange();
    if (range != null) {
      return new Sizes(List.of(), range.min().value(), valueOf(range.max()), valueOf(range.step()));
    }
    List<BigDecimal> values =
        policy == null ? List.of() : policy.validValues().stream().map(Quantity::value).toList();
    return new Sizes(values, values.isEmpty() ? BigDecimal.ZERO : values.get(0), null, null);
  }

  private static @Nullable BigDecimal valueOf(@Nullable Quantity amount) {
    return amount == null ? null : amount.value();
  }

  /** How many shares fit in a room that is not negative; null if there is no end to them. */
  @Nullable BigDecimal mostShares(BigDecimal room) {
    return min.signum() == 0 ? null : times(room, min);
  }

  /** The largest size in a room that holds the smallest. */
  BigDecimal largest(BigDecimal room) {
    return values.isEmpty()
        ? fillRange(room, BigDecimal.ONE)
        : values.stream().filter(value -> value.compareTo(room) <= 0).reduce(min, BigDecimal::max);
  }

  /**
   * The most that shares can take of a room that holds the smallest size. If the search runs out of
   * steps, an upper bound on that.
   *
   * @param shares how many there may be, at most {@link #mostShares}; null if any number
   */
  BigDecimal fill(BigDecimal room, @Nullable BigDecimal shares) {
    BigDecimal largest = largest(room);
    if (largest.signum() == 0) {
      return largest;
    }
    if (values.isEmpty() && (step == null || min.signum() == 0)) {
      return shares != null ? fillRange(room, shares) : step == null ? room : roundDown(room, step);
    }
    List<BigDecimal> descending =
        values.stream()
            .filter(value -> value.signum() > 0 && value.compareTo(room) <= 0)
            .sorted(Comparator.reverseOrder())
            .toList();
    BigDecimal grain =
        values.isEmpty()
            ? gcd(min, requireNonNull(step))
            : descending.stream().reduce(largest, Sizes::gcd);
    BigDecimal count = shares != null ? shares : times(room, grain);
    Search search = new Search(roundDown(room, grain).min(count.multiply(largest)));
    if (values.isEmpty()) {
      searchRange(search, room, count, largest);
    } else {
      searchValues(search, descending, BigDecimal.ZERO, count);
    }
    return search.steps > MAX_STEPS ? search.bound : search.best;
  }

  /** With exactly this many shares. */
  private BigDecimal fillRange(BigDecimal room, BigDecimal shares) {
    BigDecimal least = min.multiply(shares);
    BigDecimal most = max == null ? room : room.min(max.multiply(shares));
    return step == null ? most : least.add(roundDown(most.subtract(least), step));
  }

  private void searchRange(Search search, BigDecimal room, BigDecimal most, BigDecimal largest) {
    for (BigDecimal shares = most;
        search.mayImprove(shares.multiply(largest));
        shares = shares.subtract(BigDecimal.ONE)) {
      search.best = search.best.max(fillRange(room, shares));
    }
  }

  private static void searchValues(
      Search search, List<BigDecimal> sizes, BigDecimal taken, BigDecimal shares) {
    BigDecimal size = sizes.get(0);
    BigDecimal most = shares.min(times(search.bound.subtract(taken), size));
    search.best = search.best.max(taken.add(most.multiply(size)));
    for (BigDecimal count = most;
        sizes.size() > 1 && count.signum() >= 0;
        count = count.subtract(BigDecimal.ONE)) {
      BigDecimal sum = taken.add(count.multiply(size));
      BigDecimal left = shares.subtract(count);
      if (!search.mayImprove(sum.add(left.multiply(sizes.get(1))))) {
        return;
      }
      searchValues(search, sizes.subList(1, sizes.size()), sum, left);
    }
  }

  private static final class Search {
    private final BigDecimal bound;
    private BigDecimal best = BigDecimal.ZERO;
    private int steps;

    Search(BigDecimal bound) {
      this.bound = bound;
    }

    /** Whether to try a branch that takes at most this much. */
    boolean mayImprove(BigDecimal promise) {
      return promise.min(bound).compareTo(best) > 0 && ++steps <= MAX_STEPS;
    }
  }

  private static BigDecimal times(BigDecimal room, BigDecimal size) {
    return room.divide(size, 0, RoundingMode.FLOOR);
  }

  static BigDecimal roundDown(BigDecimal room, BigDecimal size) {
    return times(room, size).multiply(size);
  }

  static BigDecimal gcd(BigDecimal one, BigDecimal other) {
    int scale = Math.max(one.scale(), other.scale());
    return new BigDecimal(
        one.setScale(scale).unscaledValue().gcd(other.setScale(scale).unscaledValue()), scale);
  }
}
