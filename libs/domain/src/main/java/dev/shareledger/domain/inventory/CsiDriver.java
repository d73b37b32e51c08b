package dev.shareledger.domain.inventory;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A storage driver.
 *
 * @param updatePeriodSeconds how often its nodes are to report their limits; null if it does not
 *     say
 */
public record CsiDriver(String name, Map<String, String> labels, @Nullable Long updatePeriodSeconds)
    implements InventoryObject {
  public CsiDriver {
    labels = Sorted.copyOf(labels);
  }

  @Override
  public Kind kind() {
    return Kind.CSI_DRIVER;
  }
}
