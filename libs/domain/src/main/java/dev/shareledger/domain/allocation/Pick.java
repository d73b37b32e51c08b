package dev.shareledger.domain.allocation;

/**
 * A device that is chosen for a request, or could be.
 *
 * @param quote the verdict on the device if it has room
 */
record Pick(Way way, Member member, Slot slot, Fit quote) {}
