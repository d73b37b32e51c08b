package dev.shareledger.domain.event;

import org.jspecify.annotations.Nullable;

/**
 * The log goes on under a new origin, which is this event's {@code source}. Other events may have
 * been published under the old one from this position on, so it must never be signed for again.
 *
 * @param publishedSize of the largest checkpoint that is known under the old origin
 * @param checkpoint that checkpoint, as a signed note
 */
public record OriginChanged(
    Cause cause, String previousOrigin, @Nullable Long publishedSize, @Nullable String checkpoint)
    implements Event {
  /** Why the old origin has ended. */
  public enum Cause {
    LOSS_ACCEPTED("LossAccepted"),
    RESTORED("Restored");

    private final String label;

    Cause(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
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
