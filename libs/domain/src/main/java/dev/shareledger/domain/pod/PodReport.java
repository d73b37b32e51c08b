package dev.shareledger.domain.pod;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.workload.Resources;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node's word on one pod. Whatever is null stays as it was.
 *
 * @param resources the pod-level values that are really set
 * @param inProgress the status of its {@code PodResizeInProgress} condition, if it gave one
 * @param error that condition's message, if its reason is {@code Error}
 */
public record PodReport(
    @Nullable Long observedGeneration,
    @Nullable Phase phase,
    Map<String, Status> containers,
    @Nullable Resources resources,
    @Nullable Boolean inProgress,
    @Nullable String error) {
  /**
   * Of one container.
   *
   * @param oomKilled whether its last termination was an OOM kill
   */
  public record Status(
      @Nullable Resources resources,
      @Nullable Boolean ready,
      @Nullable Long restartCount,
      @Nullable Long oomKills,
      boolean oomKilled,
      @Nullable Quantity workingSet,
      @Nullable Quantity cpuThrottledSeconds) {}

  public PodReport {
    containers = Sorted.copyOf(containers);
  }
}
