package dev.shareledger.domain.device;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/**
 * Amounts under the name of a set of a pool's counters: what the set has, or what a device takes of
 * it.
 */
public record CounterSet(String name, Map<String, Quantity> counters) {
  public CounterSet {
    counters = Sorted.copyOf(counters);
  }
}
