package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Follows one cluster's volume limits through its events, for the metrics. Any thread may read it.
 */
final class VolumeMeter {
  private final VolumeMetrics metrics;
  private final PodQueue queue;
  private final Map<String, VolumeLimit> limits = new ConcurrentHashMap<>();
  private volatile int waiting;

  VolumeMeter(VolumeMetrics metrics, ClusterState state) {
    this.metrics = metrics;
    this.queue = state.pods().queue();
    state.volumes().all().forEach(limit -> limits.put(limit.key(), limit));
  }

  int waiting() {
    return waiting;
  }

  /** By their keys. */
  Map<String, VolumeLimit> limits() {
    return limits;
  }

  /** A chore without events may still have found out what pods wait for. */
  void countWaiting() {
    waiting = queue.shortOfVolumes();
  }

  /** Takes a command's events, and adds what to count once they are durable. */
  void note(List<LiveCluster.NewEvent> events, List<Runnable> counts) {
    boolean ofPods = false;
    for (LiveCluster.NewEvent each : events) {
      ofPods |= each.data().event() instanceof PodChanged;
      if (each.data().event() instanceof VolumeEvent event) {
        boolean gone = event.forgetsLimit();
        VolumeLimit before =
            gone
                ? limits.remove(event.limit().key())
                : limits.put(event.limit().key(), event.limit());
        counts.add(() -> metrics.count(event, before));
      }
    }
    if (ofPods) {
      countWaiting();
    }
  }
}
