package dev.shareledger.domain.command;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a claim is to be allocated.
 *
 * @param node the only node to try, if any
 * @param priority higher goes first in the queue, and may take room that is kept for lower
 * @param queue whether it waits if it cannot be granted now
 * @param maxWait null to wait until it is granted or withdrawn
 */
public record Terms(
    @Nullable String node, int priority, boolean queue, @Nullable Duration maxWait) {
  public static Terms now(@Nullable String node) {
    return new Terms(node, 0, false, null);
  }
}
