package dev.shareledger.domain.allocation;

/**
 * A device that is chosen for a request, or could be.
 *
 * @param quote the verdict on the device if it has room
 */
record Pick(Way way, Member member, Slot slot, Fit quote) {
  /** Whether it takes all of a device that others might have shared. */
  boolean isWhole() {
    return member.selected().whole();
  }
}
