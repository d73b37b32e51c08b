package dev.shareledger.command.writer;

import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Step;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** What is counted and timed of refusals, and of shares after their grant. */
final class ShareMetrics {
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 15, 60, 300, 900, 3_600, 21_600)
          .mapToObj(Duration::ofSeconds)
          .toArray(Duration[]::new);

  private final MeterRegistry meters;
  private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();
  private final Timer enforcing;
  private final Timer reclaiming;

  ShareMetrics(MeterRegistry meters) {
    this.meters = meters;
    enforcing =
        Timer.builder("shareledger.shares.enforce")
            .description("From a grant until its driver has enforced it")
            .serviceLevelObjectives(BUCKETS)
            .register(meters);
    reclaiming =
        Timer.builder("shareledger.shares.reclaim")
            .description("From a node's loss until a share of it is free")
            .serviceLevelObjectives(BUCKETS)
            .register(meters);
  }

  void refused(Refusal refusal) {
    count(
        "shareledger.refusals",
        "reason",
        refusal.reason().toString(),
        "rule",
        Objects.toString(refusal.rule(), "none"));
  }

  void stepped(Step step, int shares) {
    counter("shareledger.shares.steps", "step", step.toString()).increment(shares);
  }

  void ended(EndCause cause) {
    count("shareledger.allocations.ended", "cause", cause.toString());
  }

  void enforced(Duration time) {
    enforcing.record(time);
  }

  void reclaimed(Duration time) {
    reclaiming.record(time);
  }

  private void count(String... nameAndTags) {
    counter(nameAndTags).increment();
  }

  private Counter counter(String... nameAndTags) {
    return counters.computeIfAbsent(
        List.of(nameAndTags),
        unused ->
            meters.counter(nameAndTags[0], Arrays.copyOfRange(nameAndTags, 1, nameAndTags.length)));
  }
}
