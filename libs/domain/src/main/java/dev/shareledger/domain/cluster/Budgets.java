package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts the pods of each PodDisruptionBudget. It must be told of every change to either. */
final class Budgets {
  /** One budget's pods that have not finished, and those of them that serve. */
  static final class Count {
    private final DisruptionBudget budget;
    private long expected;
    private long healthy;

    private Count(DisruptionBudget budget) {
      this.budget = budget;
    }

    long disruptionsAllowed() {
      return Math.max(0, healthy - budget.needed(expected));
    }

    private void add(Pod pod, int sign) {
      // A pod that nobody has reported on is taken to serve.
      boolean serves =
          pod.occupies()
              && pod.deletion() == null
              && (pod.observedGeneration() == 0 || pod.containersReady());
      expected += pod.phase().finished() ? 0 : sign;
      healthy += serves ? sign : 0;
    }
  }

  // By namespace, and then by one label that all of a budget's pods have.
  private final Map<String, Map<String, List<Count>>> counts = new HashMap<>();

  private static String anchorOf(DisruptionBudget budget) {
    return Stream.ofNullable(budget.selector())
        .flatMap(List::stream)
        .filter(each -> each.operator() == NodeSelector.Operator.IN && each.values().size() == 1)
        .map(each -> each.key() + "=" + each.values().get(0))
        .findFirst()
        .orElse("");
  }

  /** Takes the pods of its namespace. */
  void add(DisruptionBudget budget, List<Pod> pods) {
    Count count = new Count(budget);
    pods.stream().filter(pod -> budget.selects(pod.labels())).forEach(pod -> count.add(pod, 1));
    counts
        .computeIfAbsent(budget.namespace(), unused -> new HashMap<>())
        .computeIfAbsent(anchorOf(budget), unused -> new ArrayList<>())
        .add(count);
  }

  void remove(DisruptionBudget budget) {
    Map<String, List<Count>> ofNamespace = requireNonNull(counts.get(budget.namespace()));
    requireNonNull(ofNamespace.get(anchorOf(budget)))
        .removeIf(count -> count.budget.name().equals(budget.name()));
    ofNamespace.values().removeIf(List::isEmpty);
    counts.remove(budget.namespace(), Map.of());
  }

  void file(Pod pod, boolean present) {
    covering(pod).forEach(count -> count.add(pod, present ? 1 : -1));
  }

  List<Count> covering(Pod pod) {
    Map<String, List<Count>> ofNamespace = counts.get(pod.namespace());
    if (ofNamespace == null) {
      return List.of();
    }
    List<Count> found = new ArrayList<>(ofNamespace.getOrDefault("", List.of()));
    pod.labels()
        .forEach(
            (key, value) -> found.addAll(ofNamespace.getOrDefault(key + "=" + value, List.of())));
    found.removeIf(count -> !count.budget.selects(pod.labels()));
    return found;
  }
}
