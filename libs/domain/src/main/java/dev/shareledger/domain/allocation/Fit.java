package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whether one device can serve one request. */
sealed interface Fit {
  /** It can, at these charges. */
  record Grant(Map<String, Quantity> amounts) implements Fit {}

  /** It cannot. The gap is there when the rule is about an amount. */
  record Miss(Rule rule, @Nullable Gap gap) implements Fit {}

  /** A selector failed on it, which ends the search if the search gets this far. */
  record Failure(String message) implements Fit {}

  /** An amount that is not there. {@code available} is negative on an overcommitted device. */
  record Gap(String capacity, @Nullable Quantity requested, Quantity needed, Quantity available) {
    Quantity shortBy() {
      return needed.minus(available);
    }

    /** Compares the missing fractions, since two gaps may be in different units. */
    int compareWidth(Gap other) {
      return shortBy()
          .value()
          .multiply(other.needed.value())
          .compareTo(other.shortBy().value().multiply(needed.value()));
    }
  }
}
