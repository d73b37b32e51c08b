package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.node.Watch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A node took a step. What that means for its shares is in their own events, which follow.
 *
 * @param watch as it stands afterwards; null if nothing is left to know
 * @param taintedAt for a fence by the out-of-service taint, the position that applied the node
 */
public record NodeChanged(Step step, String node, @Nullable Watch watch, @Nullable Long taintedAt)
    implements Event {
  /** It names the event's type. */
  public enum Step {
    /** Its first heartbeat, or one with another lease. */
    WATCHED,
    LOST,
    RETURNED,
    FENCED,
    /** It is fenced no more. */
    CLEARED,
    DRAINED,
    UNDRAINED,
    /** It has been deleted, and holds nothing. */
    FORGOTTEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public String subject() {
    return Subjects.ofObject(Kind.NODE, node);
  }
}
