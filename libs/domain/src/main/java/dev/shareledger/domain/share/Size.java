package dev.shareledger.domain.share;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;

/**
 * What a share asked for, and was given.
 *
 * @param policyVersion the position of the slice whose policies rounded it
 */
public record Size(
    Map<String, Quantity> requested, Map<String, Quantity> granted, long policyVersion) {
  public Size {
    requested = Sorted.copyOf(requested);
    granted = Sorted.copyOf(granted);
  }
}
