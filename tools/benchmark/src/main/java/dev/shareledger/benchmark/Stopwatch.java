package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.HdrHistogram.Histogram;

/** Times one kind of claim on one fleet, and checks each answer. */
final class Stopwatch {
  private final Desk desk;
  private final Trial trial;
  private final Set<String> faults;
  private final Histogram nanos = new Histogram(3);
  private long firstNanos;
  private String outcome = "";
  private int eventBytes;
  private int turn;

  Stopwatch(Desk desk, Trial trial, Set<String> faults) {
    this.desk = desk;
    this.trial = trial;
    this.faults = faults;
  }

  /** A granted claim is released again, and the next one pays for bringing the index up to date. */
  void run(int times) {
    List<Command.AllocateClaim> commands = new ArrayList<>();
    while (commands.size() < times) {
      commands.add(desk.claim(trial.devices().apply(turn++), Terms.now(null)));
    }
    for (Command.AllocateClaim command : commands) {
      long start = System.nanoTime();
      Outcome answer = desk.run(command);
      long took = System.nanoTime() - start;
      nanos.recordValue(took);
      firstNanos = firstNanos == 0 ? took : firstNanos;
      eventBytes = desk.eventBytes();
      outcome =
          answer instanceof Outcome.Refused refused
              ? refused.refusal().reason().toString()
              : answer.getClass().getSimpleName();
      if (trial.granted()
          ? !(answer instanceof Outcome.Allocated)
          : !(answer instanceof Outcome.Refused)) {
        faults.add("\"" + trial.name() + "\" ended as " + outcome);
      }
      desk.run(Desk.release(command.claim().name()));
    }
  }

  /** Forgets all but the first time. */
  void reset() {
    nanos.reset();
  }

  long medianNanos() {
    return nanos.getValueAtPercentile(50);
  }

  Json json() {
    return Json.object(
        "outcome", outcome,
        "eventBytes", eventBytes,
        "firstMicros", firstNanos / 1_000,
        "p50Micros", medianNanos() / 1_000,
        "p99Micros", nanos.getValueAtPercentile(99) / 1_000,
        "maxMicros", nanos.getMaxValue() / 1_000);
  }
}
