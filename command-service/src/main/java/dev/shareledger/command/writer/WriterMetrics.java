package dev.shareledger.command.writer;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** What writers count and time. */
final class WriterMetrics {
  private record Tags(String command, String outcome) {}

  private final MeterRegistry meters;
  private final Map<Tags, Counter> commands = new ConcurrentHashMap<>();
  private final Timer commits;
  private final Timer loads;
  private final Counter events;
  private final Counter commitFailures;
  private final Counter loadFailures;

  WriterMetrics(MeterRegistry meters) {
    this.meters = meters;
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
  }

  static String nameOf(Outcome outcome) {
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

  void committed(int eventCount, long nanos) {
    commits.record(nanos, TimeUnit.NANOSECONDS);
    events.increment(eventCount);
  }

  void loaded(long nanos) {
    loads.record(nanos, TimeUnit.NANOSECONDS);
  }

  void commitFailed() {
    commitFailures.increment();
  }

  void loadFailed() {
    loadFailures.increment();
  }
}
