package dev.shareledger.domain.pod;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sparse;
import org.jspecify.annotations.Nullable;

/**
 * What a node has reported of one container. The counts never fall.
 *
 * @param owedRestarts those that a resize has called for and that have not been seen yet
 * @param unexpectedRestarts those that none called for
 * @param workingSet as last recorded, which is not at every small change
 */
public record Vitals(
    @Sparse boolean ready,
    @Sparse long restartCount,
    @Sparse long owedRestarts,
    @Sparse long unexpectedRestarts,
    @Sparse long oomKills,
    @Nullable Quantity workingSet,
    @Nullable Quantity cpuThrottledSeconds) {
  public static final Vitals NONE = new Vitals(false, 0, 0, 0, 0, null, null);

  public Vitals owing(long restarts) {
    return new Vitals(
        ready,
        restartCount,
        restarts,
        unexpectedRestarts,
        oomKills,
        workingSet,
        cpuThrottledSeconds);
  }
}
