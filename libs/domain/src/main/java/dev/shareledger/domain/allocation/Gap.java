package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** An amount that is not there. {@code available} is negative on an overcommitted device. */
record Gap(String capacity, @Nullable Quantity requested, Quantity needed, Quantity available) {
  /** No gap at all is the narrowest. */
  static final Comparator<@Nullable Gap> NARROWEST_FIRST = Comparator.nullsFirst(Gap::compareWidth);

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
