package dev.shareledger.domain.device;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sizes that a share may have: a list in ascending order, a range, or any. */
public record RequestPolicy(
    @Nullable Quantity defaultAmount, List<Quantity> validValues, @Nullable Range validRange) {
  public RequestPolicy {
    validValues = List.copyOf(validValues);
  }

  /** Sizes from {@code min} on, in positive steps if there is a step. */
  public record Range(Quantity min, @Nullable Quantity max, @Nullable Quantity step) {
    /** The smallest size on the grid that covers an amount, whatever the maximum. */
    public Quantity roundUp(Quantity amount) {
      if (!amount.exceeds(min)) {
        return min;
      }
      return step == null ? amount : min.plus(amount.minus(min).roundedUpTo(step));
    }
  }

  /** The smallest valid size that covers a request, or null if there is none. */
  public @Nullable Quantity roundUp(Quantity requested) {
    Quantity largest = largest();
    if (largest != null && requested.exceeds(largest)) {
      return null;
    }
    if (validRange != null) {
      return validRange.roundUp(requested);
    }
    return validValues.stream()
        .filter(size -> !requested.exceeds(size))
        .findFirst()
        .orElse(requested);
  }

  /** The largest valid size that is not above an amount, or null if there is none. */
  public @Nullable Quantity roundDown(Quantity amount) {
    Quantity up = roundUp(amount);
    if (up == null) {
      return largest();
    }
    if (up.equals(amount)) {
      return up;
    }
    if (validRange == null) {
      return validValues.stream().filter(amount::exceeds).reduce(Quantity::max).orElse(null);
    }
    Quantity step = validRange.step();
    return step == null || up.equals(validRange.min()) ? null : up.minus(step);
  }

  /**
   * The largest valid size, or null if the policy sets none. A range's maximum lies on its grid.
   */
  public @Nullable Quantity largest() {
    if (validRange != null) {
      return validRange.max();
    }
    return validValues.isEmpty() ? null : validValues.get(validValues.size() - 1);
  }
}
