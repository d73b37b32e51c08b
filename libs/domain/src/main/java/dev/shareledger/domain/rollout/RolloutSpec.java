package dev.shareledger.domain.rollout;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.workload.Sizes;
import java.util.Map;

/**
 * Which pods a rollout resizes, to what, and how fast.
 *
 * @param selector labels that a pod must have
 * @param nodeSelector labels that its node must have, such as that of a node pool
 * @param change as the body of a resize; containers that a pod lacks are left out for it
 * @param canary how many go first, alone
 * @param timeoutSeconds how long each pod has to be resized and ready
 * @param settleSeconds how long each batch is watched before the next, or the end
 */
public record RolloutSpec(
    Map<String, String> selector,
    @Sparse Map<String, String> nodeSelector,
    Sizes change,
    int canary,
    int batchSize,
    int maxConcurrent,
    long timeoutSeconds,
    long settleSeconds) {
  public static final int MAX_PODS = 1_000;

  public RolloutSpec {
    selector = Sorted.copyOf(selector);
    nodeSelector = Sorted.copyOf(nodeSelector);
  }

  /** The batch of the pod at this place in the order; the canary's is 0. */
  public int batchOf(int index) {
    return index < canary ? 0 : 1 + (index - canary) / batchSize;
  }
}
