package dev.shareledger.audit.stream;

/** The positions that a stream has sent may now belong to other events. */
final class OriginChangedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OriginChangedException(String origin) {
    super("the log goes on under the origin " + origin);
  }
}
