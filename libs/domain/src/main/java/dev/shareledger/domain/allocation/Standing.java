package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.List;

/** How a selected device stands in one {@link View}. */
record Standing(Condition condition, List<Quantity> left, List<Draw> draws) {
  /** Whether it can serve a request, leaving the claim's other requests aside. */
  Fit fit(DeviceRequest request) {
    return within(condition.quote(request));
  }

  /** The same, given its condition's quote. */
  Fit within(Fit quote) {
    Fit fit = quote.within(left);
    return fit instanceof Fit.Grant && condition.starved() ? new Fit.Miss(Rule.COUNTER) : fit;
  }
}
