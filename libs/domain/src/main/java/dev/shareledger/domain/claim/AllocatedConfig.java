package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.value.Sparse;
import java.util.List;

/**
 * A driver's parameters, as they stood when a claim was allocated.
 *
 * @param fromClass false if the claim itself gave them
 * @param requests empty means all
 */
public record AllocatedConfig(
    @Sparse boolean fromClass, List<String> requests, DriverConfig opaque) {
  /** The most that one allocation can have. */
  public static final int MAX = 64;

  public AllocatedConfig {
    requests = List.copyOf(requests);
  }
}
