package dev.shareledger.domain.event;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A driver enforces a share that the ledger does not have, or no longer does.
 *
 * @param node null if the report named none
 */
public record OrphanReported(
    @Nullable String node, String shareId, boolean present, @Nullable Map<String, Quantity> limits)
    implements Event {
  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public String subject() {
    return "shares/" + shareId;
  }
}
