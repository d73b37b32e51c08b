package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.value.Sorted;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A PodDisruptionBudget. At most one of its bounds is given, as a number or such as {@code 25%}.
 *
 * @param selector null selects no pod, and an empty one all of its namespace
 */
public record DisruptionBudget(
    String namespace,
    String name,
    Map<String, String> labels,
    @Nullable List<NodeSelector.Requirement> selector,
    @Nullable String minAvailable,
    @Nullable String maxUnavailable)
    implements InventoryObject.Namespaced {
  public DisruptionBudget {
    labels = Sorted.copyOf(labels);
    selector = selector == null ? null : List.copyOf(selector);
  }

  public boolean selects(Map<String, String> podLabels) {
    return selector != null
        && selector.stream().allMatch(each -> each.isMetBy(podLabels.get(each.key())));
  }

  /** How many of so many pods must stay healthy. */
  public long needed(long expected) {
    if (maxUnavailable != null) {
      return Math.max(0, expected - scaled(maxUnavailable, expected));
    }
    return minAvailable == null ? 0 : scaled(minAvailable, expected);
  }

  private static long scaled(String bound, long expected) {
    long number = Long.parseLong(bound.replace("%", ""));
    return bound.endsWith("%") ? (number * expected + 99) / 100 : number;
  }

  @Override
  public Kind kind() {
    return Kind.DISRUPTION_BUDGET;
  }
}
