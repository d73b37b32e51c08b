package dev.shareledger.domain.share;

import java.util.Locale;

/** What happened to a share between its grant and its release. It names the event's type. */
public enum Step {
  ENFORCED,
  FAILED,
  /** The driver is asked again. */
  RETRIED,
  /** Its limits, use or device status changed, and its state did not. */
  REPORTED,
  RELEASING,
  UNKNOWN,
  /** Its node is back. */
  RECOVERED,
  FLAGGED,
  RESIZING,
  RESIZED,
  /** A resize timed out. The old size stands, and the larger is charged until the driver agrees. */
  REVERTING,
  /** A resize is over, at the old size. */
  REVERTED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
