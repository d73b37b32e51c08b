package dev.shareledger.audit.stream;

/** Why a stream ended. A client that is still listening is told. */
enum Ending {
  FINISHED("Finished", "There are no more events in the range."),
  TOKEN_EXPIRED("TokenExpired", "The token has expired. Resume with a new one."),
  UNAVAILABLE("Unavailable", "The service is stopping or cannot read the log. Resume in a moment."),
  LOG_DAMAGED("LogDamaged", "The log is damaged or has lost events. Run verify."),
  TOO_SLOW("TooSlow", "The client has stopped reading."),
  GONE("Gone", "The client has left.");

  final String reason;
  final String detail;

  Ending(String reason, String detail) {
    this.reason = reason;
    this.detail = detail;
  }
}
