package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.pod.Pod;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * A node that would take a pod once its victims have gone.
 *
 * @param victims the most important first
 * @param violating those of them that a budget protects
 * @param until when all that it waits for is overdue
 */
record Vacancy(
    PodWay way, PodWay.Spot spot, List<Pod> victims, List<Pod> violating, Instant until) {
  /** The order of Kubernetes, with the node's name in place of chance. */
  static final Comparator<Vacancy> BEST_FIRST =
      Comparator.<Vacancy>comparingInt(each -> each.violating().size())
          .thenComparingLong(
              each ->
                  each.victims().isEmpty() ? Long.MIN_VALUE : each.victims().get(0).spec().rank())
          .thenComparingLong(
              each ->
                  each.victims().stream().mapToLong(pod -> pod.spec().rank() + (1L << 31)).sum())
          .thenComparingInt(each -> each.victims().size())
          .thenComparingLong(
              each ->
                  each.victims().isEmpty()
                      ? 0
                      : -requireNonNull(each.victims().get(0).berth()).position())
          .thenComparing(each -> each.spot().node());
}
