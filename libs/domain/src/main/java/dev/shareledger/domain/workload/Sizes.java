package dev.shareledger.domain.workload;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The resources of a pod's containers, by name, and its own.
 *
 * @param pod null without pod-level resources
 */
public record Sizes(Map<String, Resources> containers, @Nullable Resources pod) {
  public Sizes {
    containers = Sorted.copyOf(containers);
  }

  public Resources of(String container) {
    return containers.getOrDefault(container, Resources.NONE);
  }

  /** With each of the other's resources in the place of its own, whole. */
  public Sizes replacedBy(Sizes other) {
    Map<String, Resources> all = new HashMap<>(containers);
    all.putAll(other.containers);
    return new Sizes(all, other.pod == null ? pod : other.pod);
  }

  /** With the amounts that the other names in the place of its own. */
  public Sizes overlaid(Sizes other) {
    return combine(other, Resources::overlaid);
  }

  public Sizes max(@Nullable Sizes other) {
    return other == null ? this : combine(other, Resources::max);
  }

  private Sizes combine(Sizes other, BinaryOperator<Resources> operation) {
    Map<String, Resources> all = new HashMap<>(containers);
    other.containers.forEach((name, resources) -> all.merge(name, resources, operation));
    return new Sizes(
        all, other.pod == null ? pod : pod == null ? other.pod : operation.apply(pod, other.pod));
  }

  /** The limit that really binds a container: its own, or else the pod's. Null for none. */
  public @Nullable Quantity limitOf(String container, String resource) {
    Quantity own = of(container).limits().get(resource);
    return own != null || pod == null ? own : pod.limits().get(resource);
  }
}
