package dev.shareledger.command.recovery;

import dev.shareledger.store.log.ClusterHead;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a log stands, for an operator.
 *
 * @param size the events that the database holds
 * @param checkpoint the newest one that Kafka has, as a signed note
 */
record Report(
    String cluster,
    LogState state,
    String detail,
    String origin,
    long size,
    @Nullable String checkpoint,
    @Nullable Long done,
    @Nullable Long total,
    @Nullable Loss loss) {

  static Report of(
      Finding finding, @Nullable Mending mending, @Nullable Loss loss, @Nullable String error) {
    LogState state = LogState.RECOVERING;
    String detail = "The log is being compared with Kafka, and what it lacks taken back.";
    if (mending != null) {
      state = mending.state();
      detail = state == LogState.RESTORING ? "The log is being restored from an export." : detail;
    } else if (finding.verdict() == Finding.Verdict.WHOLE) {
      state = LogState.WHOLE;
      detail = "The log holds all that is known to have been published.";
    } else if (loss != null) {
      state = LogState.TAIL_LOST;
      detail = loss.describe();
    } else if (finding.verdict() == Finding.Verdict.UNASKED) {
      state = LogState.WAITING_FOR_KAFKA;
      detail = "The log may lack events, and Kafka does not answer.";
    } else if (error != null) {
      state = LogState.FAILED;
      detail = "This will be tried again: " + error + ".";
    }
    ClusterHead head = finding.head().cluster();
    return new Report(
        head.name(),
        state,
        detail,
        head.origin(),
        head.size(),
        Objects.toString(finding.published(), null),
        mending == null ? null : mending.done(),
        mending == null ? null : mending.total(),
        state == LogState.TAIL_LOST ? loss : null);
  }
}
