package dev.shareledger.audit.stream;

import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.web.problem.Problem;

/** Why a stream ended. A client that is still listening is told. */
enum Ending {
  FINISHED("Finished", "There are no more events in the range."),
  TOKEN_EXPIRED("TokenExpired", "The token has expired. Resume with a new one."),
  UNAVAILABLE("Unavailable", "The service is stopping or cannot read the log. Resume in a moment."),
  LOG_DAMAGED("LogDamaged", "The log is damaged or has lost events. Run verify."),
  ORIGIN_CHANGED(
      "OriginChanged",
      "The log goes on under a new origin, and may use positions again for other events. Start afresh from before its origin.changed event."),
  TOO_SLOW("TooSlow", "The client has stopped reading."),
  GONE("Gone", "The client has left.");

  final String reason;
  final String detail;

  Ending(String reason, String detail) {
    this.reason = reason;
    this.detail = detail;
  }

  /** Of a stream whose read has failed. A cluster that is gone has lost all of its events. */
  static Ending after(RuntimeException failure) {
    if (failure instanceof OriginChangedException) {
      return ORIGIN_CHANGED;
    }
    return failure instanceof DamagedLogException
            || (failure instanceof Problem problem && problem.status() == 404)
        ? LOG_DAMAGED
        : UNAVAILABLE;
  }
}
