package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.NominationFact;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.HashMap;
import java.util.Map;

/** What is counted and timed of nominations, by priority and algorithm. */
final class NominationMetrics {
  // Callers choose both, and must not be able to make series without end.
  private static final int MAX_GROUPS = 64;
  private static final Tags OTHERS = Tags.of("priority", "other", "algorithm", "(other)");

  private final MeterRegistry meters;
  private final Map<Tags, Group> groups = new HashMap<>();

  private record Group(Tags tags, Counter made, Timer bound, Timer filter) {}

  NominationMetrics(MeterRegistry meters) {
    this.meters = meters;
    // So that they are served before the first pod.
    groupOf(0, NominationFact.NONE);
  }

  private synchronized Group groupOf(int priority, String algorithm) {
    Tags asked = Tags.of("priority", Integer.toString(priority), "algorithm", algorithm);
    return groups.computeIfAbsent(
        groups.size() < MAX_GROUPS || groups.containsKey(asked) ? asked : OTHERS,
        tags ->
            new Group(
                tags,
                meters.counter("shareledger.nominations.made", tags),
                meters.timer("shareledger.nominations.bound", tags),
                meters.timer("shareledger.nominations.filter", tags)));
  }

  void count(NominationFact fact) {
    Group group = groupOf(fact.priority(), fact.algorithm());
    Tags tags = group.tags();
    switch (fact.kind()) {
      case NOMINATED -> group.made().increment();
      case ENDED ->
          meters
              .counter(
                  "shareledger.nominations.ended",
                  tags.and(
                      "cause",
                      String.valueOf(fact.cause()),
                      "obstacle",
                      requireNonNullElse(fact.obstacle(), "none")))
              .increment();
      case REFUSED ->
          meters
              .counter(
                  "shareledger.nominations.refused",
                  tags.and("reason", String.valueOf(fact.obstacle())))
              .increment();
      case BOUND -> {
        group.bound().record(requireNonNull(fact.time()));
        group.filter().record(requireNonNull(fact.filter()));
      }
      case VICTIM_EXITED ->
          meters
              .timer("shareledger.nominations.victim.exit", tags)
              .record(requireNonNull(fact.time()));
    }
    if (fact.isConflict()) {
      conflict(fact.priority(), fact.algorithm());
    }
  }

  void conflict(int priority, String algorithm) {
    meters
        .counter("shareledger.nominations.conflicts", groupOf(priority, algorithm).tags())
        .increment();
  }
}
