package dev.shareledger.domain.share;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Titled;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A driver's word on one share.
 *
 * @param generation of the assignment that it answers; null is taken for the current one
 * @param limits what the driver really set
 * @param used whether a workload has touched the share
 */
public record Report(
    State state,
    @Nullable Long generation,
    @Nullable Map<String, Quantity> limits,
    boolean retryable,
    boolean used,
    @Nullable String message,
    DeviceStatus status) {

  /** {@code ALLOCATED} says that it is still being prepared, and only brings device status. */
  public enum State {
    ALLOCATED,
    ENFORCED,
    FAILED,
    REMOVED;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public Report {
    limits = limits == null ? null : Sorted.copyOf(limits);
  }
}
