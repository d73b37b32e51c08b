package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A volume took a step on a node.
 *
 * @param message the driver's word on a failure
 */
public record AttachmentChanged(
    Step step,
    Attachment attachment,
    VolumeLimit limit,
    Attachment.@Nullable Failure failure,
    @Nullable String message,
    @Nullable Refusal refusal)
    implements VolumeEvent {
  /** It names the event's type. */
  public enum Step {
    GRANTED,
    REFUSED,
    CONFIRMED,
    FAILED,
    DETACHED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Whether it holds a slot afterwards. After a network failure it may have been attached all the
   * same.
   */
  public boolean holds() {
    return step == Step.GRANTED || step == Step.CONFIRMED || failure == Attachment.Failure.NETWORK;
  }

  @Override
  public String subject() {
    return Subjects.ofObject(Kind.NODE, limit.node())
        + "/attachments/"
        + limit.driver()
        + "/"
        + attachment.volume();
  }
}
