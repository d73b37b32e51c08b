package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimWithdrawn;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** What writers count and time. */
final class WriterMetrics {
  private record Tags(String command, String outcome) {}

  private final MeterRegistry meters;
  private final Map<Tags, Counter> commands = new ConcurrentHashMap<>();
  private final Map<Class<?>, Timer> decisions = new ConcurrentHashMap<>();
  private final ShareMetrics shares;
  private final PodMetrics pods;
  private final VolumeMetrics volumes;
  private final Timer commits;
  private final Timer loads;
  private final Counter events;
  private final Counter commitFailures;
  private final Counter loadFailures;
  private final Counter choreFailures;
  private final Timer waits;
  private final Counter earmarks;
  private final Map<ClaimWithdrawn.Cause, Counter> withdrawals =
      new EnumMap<>(ClaimWithdrawn.Cause.class);

  WriterMetrics(MeterRegistry meters) {
    this.meters = meters;
    shares = new ShareMetrics(meters);
    pods = new PodMetrics(meters);
    volumes = new VolumeMetrics(meters);
    commits =
        Timer.builder("shareledger.commits")
            .description("Group commits and ownership checks")
            .register(meters);
    loads =
        Timer.builder("shareledger.loads")
            .description("Clusters loaded from their logs")
            .register(meters);
    events = Counter.builder("shareledger.events").description("Events committed").register(meters);
    commitFailures =
        Counter.builder("shareledger.commit.failures")
            .description("Commits that failed or whose outcome was unknown")
            .register(meters);
    loadFailures =
        Counter.builder("shareledger.load.failures")
            .description("Clusters that could not be loaded")
            .register(meters);
    choreFailures =
        Counter.builder("shareledger.queue.failures")
            .description("Times that a queue could not be served, or a deadline met")
            .register(meters);
    waits =
        Timer.builder("shareledger.queue.wait")
            .description("How long claims waited until they were granted")
            .serviceLevelObjectives(
                Duration.ofSeconds(1),
                Duration.ofSeconds(10),
                Duration.ofMinutes(1),
                Duration.ofMinutes(10),
                Duration.ofHours(1),
                Duration.ofHours(6),
                Duration.ofDays(1))
            .register(meters);
    earmarks =
        Counter.builder("shareledger.queue.earmarks")
            .description("Times that room was set aside for a waiting claim")
            .register(meters);
    for (ClaimWithdrawn.Cause cause : ClaimWithdrawn.Cause.values()) {
      withdrawals.put(
          cause,
          Counter.builder("shareledger.queue.withdrawals")
              .description("Claims that left the queue without a grant")
              .tag("cause", cause.toString())
              .register(meters));
    }
  }

  static String nameOf(Outcome outcome) {
    if (outcome instanceof Outcome.Conflict conflict) {
      return conflict.reason();
    }
    return outcome instanceof Outcome.Refused refused
        ? refused.refusal().reason().toString()
        : outcome.getClass().getSimpleName();
  }

  void answered(Command command, String outcome) {
    commands
        .computeIfAbsent(
            new Tags(command.getClass().getSimpleName(), outcome),
            tags ->
                meters.counter(
                    "shareledger.commands", "command", tags.command(), "outcome", tags.outcome()))
        .increment();
  }

  PodMetrics pods() {
    return pods;
  }

  VolumeMetrics volumes() {
    return volumes;
  }

  ShareMetrics shares() {
    return shares;
  }

  void decided(Command command, long nanos) {
    decisions
        .computeIfAbsent(
            command.getClass(),
            type ->
                Timer.builder("shareledger.decisions")
                    .description("How long a command held its writer")
                    .tag("command", type.getSimpleName())
                    .serviceLevelObjectives(
                        Duration.ofNanos(100_000),
                        Duration.ofMillis(1),
                        Duration.ofMillis(10),
                        Duration.ofMillis(50),
                        Duration.ofSeconds(1))
                    .register(meters))
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  void committed(int eventCount, long nanos) {
    commits.record(nanos, TimeUnit.NANOSECONDS);
    events.increment(eventCount);
  }

  void loaded(long nanos) {
    loads.record(nanos, TimeUnit.NANOSECONDS);
  }

  void waited(Duration time) {
    waits.record(time);
  }

  void gaveUp(ClaimWithdrawn.Cause cause) {
    requireNonNull(withdrawals.get(cause)).increment();
  }

  void choreFailed() {
    choreFailures.increment();
  }

  void earmarked() {
    earmarks.increment();
  }

  void commitFailed() {
    commitFailures.increment();
  }

  void loadFailed() {
    loadFailures.increment();
  }
}
