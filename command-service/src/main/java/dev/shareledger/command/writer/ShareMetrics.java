package dev.shareledger.command.writer;

import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        timer(
            meters, "shareledger.shares.enforce", "From a grant until its driver has enforced it");
    reclaiming =
        timer(
            meters, "shareledger.shares.reclaim", "From a node's loss until a share of it is free");
    // A counter that appears with its first count shows no rise to an alarm.
    Stream.of(Reason.values()).forEach(reason -> refusals(reason, null));
    Stream.of(Step.values()).forEach(step -> stepped(step, 0));
    Stream.of(EndCause.values()).forEach(this::endings);
  }

  /** For what takes from seconds to hours. */
  static Timer timer(MeterRegistry meters, String name, String description) {
    return Timer.builder(name)
        .description(description)
        .serviceLevelObjectives(BUCKETS)
        .register(meters);
  }

  void refused(Refusal refusal) {
    refusals(refusal.reason(), refusal.rule()).increment();
  }

  private Counter refusals(Reason reason, @Nullable Rule rule) {
    return counter(
        "shareledger.refusals",
        "reason",
        reason.toString(),
        "rule",
        Objects.toString(rule, "none"));
  }

  void stepped(Step step, int shares) {
    counter("shareledger.shares.steps", "step", step.toString()).increment(shares);
  }

  void ended(EndCause cause) {
    endings(cause).increment();
  }

  private Counter endings(EndCause cause) {
    return counter("shareledger.allocations.ended", "cause", cause.toString());
  }

  void enforced(Duration time) {
    enforcing.record(time);
  }

  void reclaimed(Duration time) {
    reclaiming.record(time);
  }

  private Counter counter(String... nameAndTags) {
    return counters.computeIfAbsent(
        List.of(nameAndTags),
        unused ->
            meters.counter(nameAndTags[0], Arrays.copyOfRange(nameAndTags, 1, nameAndTags.length)));
  }
}
