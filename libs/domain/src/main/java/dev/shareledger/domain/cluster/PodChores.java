package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.Rollouts;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What pods and rollouts ask for by themselves. A state that has just been loaded looks at all of
 * them once.
 */
final class PodChores {
  private final Pods pods;
  private final Rollouts rollouts;
  private final Openings openings;
  private final Set<String> fresh = new HashSet<>();
  private final SortedSet<String> moved = new TreeSet<>();
  private boolean loaded = true;

  PodChores(Pods pods, Rollouts rollouts, DeviceIndex index) {
    this.pods = pods;
    this.rollouts = rollouts;
    this.openings = new Openings(index, this::isAwaited);
  }

  private boolean isAwaited() {
    return pods.queue().size() > 0 || !pods.nodesWithPending().isEmpty();
  }

  Openings openings() {
    return openings;
  }

  boolean hasWaiting(String namespace) {
    return pods.queue().size() > 0 && pods.queue().sizeIn(namespace) > 0;
  }

  void changedEverywhere() {
    openings.everywhere();
  }

  /** A pod waits that has been tried nowhere. */
  void untried(Pod pod) {
    if (!loaded) {
      fresh.add(pod.key());
    }
  }

  /** A round has ended before its work did. */
  void again(@Nullable Set<String> nodes, List<String> untried) {
    if (nodes == null) {
      openings.everywhere();
    } else {
      nodes.forEach(openings::node);
    }
    fresh.addAll(untried);
  }

  void moved(@Nullable Rollout rollout) {
    if (rollout != null && !loaded) {
      moved.add(rollout.key());
    }
  }

  /** Whether there may be a chore now, whatever the time. */
  boolean isBehind() {
    return loaded || !moved.isEmpty() || !fresh.isEmpty() || (isAwaited() && !openings.isEmpty());
  }

  @Nullable Command take(Instant now) {
    if (loaded) {
      loaded = false;
      rollouts.all().stream()
          .filter(rollout -> !rollout.standing().state().over())
          .forEach(this::moved);
    }
    if (!isAwaited()) {
      openings.clear();
      fresh.clear();
    } else if (!openings.isEmpty() || !fresh.isEmpty()) {
      Command chore = new PodCommand.ServePods(openings.take(), Set.copyOf(fresh));
      fresh.clear();
      return chore;
    }
    if (Times.hasCome(pods.deadlines().first(), now)) {
      return new PodCommand.MeetPodDeadlines();
    }
    if (moved.isEmpty() && Times.hasCome(rollouts.deadlines().first(), now)) {
      moved.addAll(rollouts.deadlines().due(now, 1));
    }
    String key = moved.isEmpty() ? null : moved.first();
    return key != null && moved.remove(key) ? new PodCommand.AdvanceRollout(key) : null;
  }

  @Nullable Instant nextDeadline() {
    return Times.earlier(pods.deadlines().first(), rollouts.deadlines().first());
  }
}
