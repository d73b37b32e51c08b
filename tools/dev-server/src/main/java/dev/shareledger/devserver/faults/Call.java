package dev.shareledger.devserver.faults;

/**
 * One command as its client saw it, however often it was sent.
 *
 * @param reference its own, which its events carry
 * @param position that its answer named; -1 without an answer
 * @param shareId the one that it was granted, if any
 */
public record Call(String reference, Promise promise, long position, String shareId) {
  /** What its answer said of the log. */
  public enum Promise {
    RECORDED,
    NOT_RECORDED,
    /** It has no answer, or one that does not tell. */
    NONE
  }
}
