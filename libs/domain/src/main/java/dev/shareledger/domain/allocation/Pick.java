package dev.shareledger.domain.allocation;

/**
 * A device that is chosen for a request, or could be.
 *
 * @param request the request's index in its claim
 * @param quote the verdict on the device if it has room
 */
record Pick(int request, Member member, Slot slot, Fit quote) {}
