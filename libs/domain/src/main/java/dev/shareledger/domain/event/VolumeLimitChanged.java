package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A volume limit took a step.
 *
 * @param refused the report that was not believed
 * @param message the driver's word on why it could not read its limit
 */
public record VolumeLimitChanged(
    Step step,
    VolumeLimit limit,
    VolumeLimit.@Nullable Report refused,
    @Nullable Refusal refusal,
    @Nullable String message)
    implements VolumeEvent {
  /** It names the event's type. */
  public enum Step {
    /** Its CSINode says something new. */
    DECLARED,
    REPORTED,
    REFUSED,
    UNREADABLE,
    EXPIRED,
    /** Pods have come or gone, so that it is over its count by more or less. */
    RECOUNTED,
    PAUSED,
    RESUMED,
    RESTORED,
    ACCEPTED,
    /** Its node has been deleted, and has nothing attached. */
    FORGOTTEN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public String subject() {
    return Subjects.ofObject(Kind.NODE, limit.node()) + "/volume-limits/" + limit.driver();
  }
}
