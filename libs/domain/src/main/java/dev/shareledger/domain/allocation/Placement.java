package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All of some claims' devices, or none. */
public sealed interface Placement {
  /** One grant for each claim, in order. */
  record Granted(List<Grant> grants) implements Placement {}

  /**
   * What one claim gets.
   *
   * @param node null only for a claim that asks for nothing and is not pinned
   * @param shares in request order
   * @param reach where it can be used; null if that is only its node
   */
  record Grant(
      @Nullable String node,
      List<Share> shares,
      @Nullable Reach reach,
      List<AllocatedConfig> config) {}

  /**
   * No device is granted.
   *
   * @param claim the index of the claim that could not be met
   * @param holders the claims that the refusal refers to, by position
   */
  record Denied(int claim, Refusal refusal, Map<Long, Claim> holders) implements Placement {
    Denied(int claim, Refusal refusal) {
      this(claim, refusal, Map.of());
    }

    /** Whether there may be room after all. */
    public boolean isUndecided() {
      return refusal.reason() == Reason.SEARCH_BUDGET_EXCEEDED;
    }
  }
}
