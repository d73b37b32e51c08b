package dev.shareledger.domain.claim;

import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A claim's place in the queue.
 *
 * @param position of the event that queued it; among equal priorities the lower goes first
 * @param node the node that it is pinned to, if any
 * @param overtaken how many claims that rank behind it were granted while it was the first of its
 *     kind
 */
public record Ticket(
    int priority,
    long position,
    Instant since,
    @Nullable Instant expiresAt,
    @Nullable String node,
    int overtaken,
    @Nullable Earmark earmark) {

  /** The order of the queue. */
  public static final Comparator<Ticket> ORDER =
      Comparator.comparingInt(Ticket::priority).reversed().thenComparingLong(Ticket::position);

  /** Whether it goes before a claim of this priority that was queued at this position. */
  public boolean isAheadOf(int otherPriority, long otherPosition) {
    return priority > otherPriority || (priority == otherPriority && position < otherPosition);
  }

  Ticket with(int times, @Nullable Earmark kept) {
    return new Ticket(priority, position, since, expiresAt, node, times, kept);
  }
}
