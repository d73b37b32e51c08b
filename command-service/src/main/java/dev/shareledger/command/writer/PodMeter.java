package dev.shareledger.command.writer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NominationFact;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.rollout.Rollout;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows one cluster's pods and rollouts through its events, for the metrics. */
final class PodMeter {
  private final PodMetrics metrics;
  private final Pods pods;
  // By UID. A pod has forgotten when its resize began by the time that it is complete.
  private final Map<String, Instant> resizingSince = new HashMap<>();
  private volatile int waiting;

  PodMeter(PodMetrics metrics, Pods pods) {
    this.metrics = metrics;
    this.pods = pods;
    pods.all().forEach(this::follow);
    waiting = pods.queue().size();
  }

  /** Any thread may ask. */
  int waiting() {
    return waiting;
  }

  /** Takes a command's events, and adds what to count once they are durable. */
  void note(List<LiveCluster.NewEvent> events, List<Runnable> counts) {
    for (LiveCluster.NewEvent each : events) {
      Event event = each.data().event();
      NominationFact fact = NominationFact.of(event, each.stamp().time());
      if (fact != null) {
        counts.add(() -> metrics.nominations().count(fact));
      }
      if (event instanceof PodChanged changed) {
        note(changed, each.stamp().time(), counts);
      } else if (event instanceof RolloutChanged changed) {
        Rollout.Standing standing = changed.standing();
        if (standing != null && standing.state().over()) {
          counts.add(() -> metrics.ended(standing.state()));
        }
      }
    }
    waiting = pods.queue().size();
  }

  /** A nomination was for an older version of its pod. That leaves no event. */
  void outrun(PodCommand.Nominate command) {
    Pod pod = requireNonNull(pods.find(command.namespace(), command.name()));
    metrics
        .nominations()
        .conflict(
            pod.spec().rank(),
            requireNonNullElse(command.by().algorithmVersion(), NominationFact.UNSTATED));
  }

  private void note(PodChanged event, Instant now, List<Runnable> counts) {
    Pod pod = event.pod();
    counts.add(() -> metrics.stepped(event.step()));
    if (event.from() != null) {
      resizingSince.remove(pod.uid());
    }
    if (event.step() == PodChanged.Step.PLACED && !requireNonNull(pod.berth()).adopted()) {
      counts.add(() -> metrics.placed(Duration.between(pod.createdAt(), now)));
    } else if (event.step() == PodChanged.Step.RESIZE_COMPLETED) {
      Instant since = resizingSince.getOrDefault(pod.uid(), now);
      counts.add(() -> metrics.resized(Duration.between(since, now)));
    }
    follow(pod);
  }

  private void follow(Pod pod) {
    Sizing.Pending pending = pod.sizing().pending();
    Sizing.Progress progress = pod.sizing().progress();
    if (pending != null) {
      resizingSince.putIfAbsent(pod.uid(), pending.since());
    } else if (progress != null) {
      resizingSince.putIfAbsent(pod.uid(), progress.since());
    } else {
      resizingSince.remove(pod.uid());
    }
  }
}
