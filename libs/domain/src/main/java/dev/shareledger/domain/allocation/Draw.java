package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;

/**
 * What a new grant of a device would take of one counter.
 *
 * @param amount zero if the device is shared already, and so has paid
 * @param left negative if the counter is overcommitted
 */
record Draw(Counters.SetId set, String counter, Quantity amount, Quantity left) {
  boolean fits() {
    return !amount.exceeds(left);
  }
}
