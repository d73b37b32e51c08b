package dev.shareledger.domain.event;

import dev.shareledger.domain.value.Sorted;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something was done to the ledger that changes no grant, such as a rebuild of its views.
 *
 * @param reportedBy the database role of the service that did it, and that checked the actor
 * @param actedAt a little before the event's own time, or long before if the cluster was down
 */
public record OperatorActed(
    String action, String reportedBy, Instant actedAt, Map<String, String> details)
    implements Event {
  public OperatorActed {
    details = Sorted.copyOf(details);
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public @Nullable String subject() {
    return null;
  }
}
