package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One claim to apply.
 *
 * @param allocation what it holds already, to be adopted; null if it holds nothing
 * @param source how errors name it
 */
public record ClaimManifest(ClaimDraft claim, @Nullable Allocation allocation, String source) {
  /**
   * A claim's {@code status.allocation}.
   *
   * @param reach a node's name if the selector names just that node, and all nodes without one
   */
  public record Allocation(List<Result> results, List<AllocatedConfig> config, Reach reach) {
    public Allocation {
      results = List.copyOf(results);
      config = List.copyOf(config);
    }
  }

  /**
   * One device of an allocation.
   *
   * @param request names a request or choice of the claim's spec
   * @param shareId null if the device is held whole
   */
  public record Result(
      String request,
      DeviceId device,
      @Nullable String shareId,
      Map<String, Quantity> consumedCapacity,
      boolean adminAccess,
      @Nullable BindingConditions bindingConditions) {
    public Result {
      consumedCapacity = Sorted.copyOf(consumedCapacity);
    }
  }
}
