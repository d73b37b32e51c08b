package dev.shareledger.web.problem;

/**
 * Cuts the connection of an answer that has begun, so that it does not end as a whole one would.
 */
public final class BrokenAnswerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BrokenAnswerException() {
    super("an answer was cut short", null, false, false);
  }
}
