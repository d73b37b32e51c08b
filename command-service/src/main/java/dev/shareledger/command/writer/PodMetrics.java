package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.rollout.Rollout;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** What is counted and timed of pods and rollouts. */
final class PodMetrics {
  private static final String RESIZE = "resize.";

  private final Map<PodChanged.Step, Counter> steps = new EnumMap<>(PodChanged.Step.class);
  private final Map<Rollout.State, Counter> endings = new EnumMap<>(Rollout.State.class);
  private final NominationMetrics nominations;
  private final Timer placing;
  private final Timer resizing;

  PodMetrics(MeterRegistry meters) {
    nominations = new NominationMetrics(meters);
    placing =
        ShareMetrics.timer(
            meters, "shareledger.pods.place", "From a pod's creation until it has a node");
    resizing =
        ShareMetrics.timer(
            meters,
            "shareledger.pods.resize",
            "From a pod's new sizes being desired until they are set");
    for (PodChanged.Step step : PodChanged.Step.values()) {
      String name = step.toString();
      steps.put(
          step,
          name.startsWith(RESIZE)
              ? meters.counter(
                  "shareledger.pods.resizes", "outcome", name.substring(RESIZE.length()))
              : meters.counter("shareledger.pods.steps", "step", name));
    }
    for (Rollout.State state : Rollout.State.values()) {
      if (state.over()) {
        endings.put(state, meters.counter("shareledger.rollouts.ended", "state", state.toString()));
      }
    }
  }

  NominationMetrics nominations() {
    return nominations;
  }

  void stepped(PodChanged.Step step) {
    requireNonNull(steps.get(step)).increment();
  }

  void placed(Duration time) {
    placing.record(time);
  }

  void resized(Duration time) {
    resizing.record(time);
  }

  void ended(Rollout.State state) {
    requireNonNull(endings.get(state)).increment();
  }
}
