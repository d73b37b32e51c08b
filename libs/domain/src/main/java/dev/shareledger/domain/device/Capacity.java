package dev.shareledger.domain.device;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How much of something a device has, and in what sizes it may be shared. */
public record Capacity(Quantity value, @Nullable RequestPolicy requestPolicy) {
  /** What a share is charged for a request, or null if the policy has no size that large. */
  public @Nullable Quantity charge(@Nullable Quantity requested) {
    if (requestPolicy == null) {
      return requested == null ? value : requested;
    }
    if (requested == null) {
      return Objects.requireNonNullElse(requestPolicy.defaultAmount(), value);
    }
    return requestPolicy.roundUp(requested);
  }
}
