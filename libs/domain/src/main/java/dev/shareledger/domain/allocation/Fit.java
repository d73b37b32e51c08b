package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import java.util.List;

/** Whether one device can serve one request. */
sealed interface Fit {
  /** It can, at these charges: one for each of its capacities, in name order. */
  record Grant(List<Quantity> amounts) implements Fit {}

  /** It cannot. */
  record Miss(Rule rule) implements Fit {}

  /** A selector failed on it, which ends the search if the search gets this far. */
  record Failure() implements Fit {}

  /** The verdict on a device that has only this much left. */
  default Fit within(List<Quantity> left) {
    return this instanceof Grant grant && !Amounts.covers(left, grant.amounts())
        ? new Miss(Rule.CAPACITY)
        : this;
  }
}
