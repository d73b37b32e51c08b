package dev.shareledger.domain.share;

import dev.shareledger.domain.value.Titled;

/** Something wrong with a share that stays charged. Each is a finding for as long as it is set. */
public enum Flag {
  /** The driver's limits are not what was granted. */
  DRIFT,
  /** It has been waiting too long for its driver to let go. */
  LEAK,
  NEVER_ENFORCED,
  NEVER_USED,
  /** The driver has confirmed neither size of a resize that timed out. */
  RESIZE_UNCONFIRMED;

  @Override
  public String toString() {
    return Titled.of(this);
  }
}
