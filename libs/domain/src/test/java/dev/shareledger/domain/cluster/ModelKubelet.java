package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * One node's kubelet. It acts on old lists, sets one resource at a time, and its reports are
 * delayed, repeated and lost. It knows what its cgroups really have.
 */
final class ModelKubelet {
  /** One pod on the node. */
  static final class Running {
    final String name;
    Resources set;
    private Resources target;
    private long generation;
    private long restarts;

    private Running(Pod pod) {
      name = pod.name();
      set = pod.assigned().of("app");
    }
  }

  private record Letter(String name, String uid, PodReport report) {}

  final String node;
  final Map<String, Running> running = new TreeMap<>();

  private final TestCluster cluster;
  private final SplittableRandom random;
  private final Set<String> stopped = new HashSet<>();
  private final List<Letter> letters = new ArrayList<>();
  private List<Pod> list = List.of();

  ModelKubelet(String node, TestCluster cluster, SplittableRandom random) {
    this.node = node;
    this.cluster = cluster;
    this.random = random;
  }

  void read() {
    cluster.run(new NodeCommand.Heartbeat(node, 100_000L, null));
    list = Assignments.of(cluster.state(), node).pods().stream().map(PodView::pod).toList();
    running.keySet().retainAll(list.stream().map(Pod::uid).toList());
  }

  /** Takes one step for each pod of the list that it last read. */
  void act() {
    for (Pod pod : list) {
      if (pod.deletion() != null || stopped.contains(pod.uid())) {
        stop(pod.name(), pod.uid());
        continue;
      }
      Running own = running.computeIfAbsent(pod.uid(), unused -> new Running(pod));
      own.generation = pod.assignedGeneration();
      own.target = pod.assigned().of("app");
      Resources.COMPUTE.stream()
          .filter(name -> own.set.differsIn(name, own.target))
          .findFirst()
          .ifPresent(
              name -> {
                own.set =
                    own.set.overlaid(
                        new Resources(
                            Map.of(name, own.target.requests().get(name)),
                            Map.of(name, own.target.limits().get(name))));
                own.restarts += pod.spec().containers().get(0).restartsFor().contains(name) ? 1 : 0;
              });
      PodReport.Status status =
          new PodReport.Status(
              own.set, true, own.restarts, null, false, Quantity.of(random.nextInt(12)), null);
      letters.add(
          new Letter(
              pod.name(),
              pod.uid(),
              new PodReport(
                  own.generation,
                  Phase.RUNNING,
                  Map.of("app", status),
                  null,
                  own.set.equals(own.target) ? null : true,
                  null)));
    }
  }

  void finishOne() {
    List.copyOf(running.keySet()).stream()
        .limit(1)
        .forEach(uid -> stop(running.get(uid).name, uid));
  }

  private void stop(String name, String uid) {
    running.remove(uid);
    stopped.add(uid);
    letters.add(
        new Letter(name, uid, new PodReport(null, Phase.SUCCEEDED, Map.of(), null, null, null)));
  }

  /** Some of the last reports arrive, in any order, and perhaps not for the first time. */
  void deliverSome() {
    for (int i = 0; i < 4 && !letters.isEmpty(); i++) {
      deliver(letters.get(letters.size() - 1 - random.nextInt(Math.min(letters.size(), 16))));
    }
  }

  void catchUp() {
    read();
    letters.clear();
    act();
    letters.forEach(this::deliver);
  }

  private void deliver(Letter letter) {
    assertThat(
            cluster.run(
                new PodCommand.ReportPod(
                    "ml", letter.name(), letter.uid(), letter.report(), Set.of(node))))
        .isInstanceOfAny(Outcome.PodStands.class, Outcome.PodGone.class);
  }
}
