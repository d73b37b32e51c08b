package dev.shareledger.domain.event;

import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's feed took a step, and is given whole as it stands afterwards.
 *
 * @param closed the gap that this step ends
 */
public record FeedChanged(Step step, Feed feed, @Nullable FeedGap closed) implements MirrorEvent {
  /** It names the event's type. */
  public enum Step {
    FEED_STARTED,
    /** Its first list is complete. */
    FEED_SYNCED,
    /** It met an unknown field, its skew was changed, or its gap began earlier than was known. */
    FEED_NOTED,
    FEED_ENDED,
    GAP_OPENED,
    GAP_CLOSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public String subject() {
    return "feed";
  }
}
