package dev.shareledger.domain.workload;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.quantity.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up a pod's containers, as Kubernetes does. */
public final class Totals {
  private Totals() {}

  /**
   * The most that run at once: all but the init containers, or one of those and the sidecars before
   * it.
   */
  public static Map<String, Quantity> ofContainers(
      PodSpec spec, Sizes sizes, Function<Resources, Map<String, Quantity>> part) {
    Map<String, Quantity> running = Map.of();
    Map<String, Quantity> peak = Map.of();
    for (Container container : spec.containers()) {
      Map<String, Quantity> with = Sums.plus(running, part.apply(sizes.of(container.name())));
      if (container.role() == Container.Role.INIT) {
        peak = Sums.max(peak, with);
      } else {
        running = with;
      }
    }
    return Sums.max(running, peak);
  }

  /**
   * What a pod takes of its node, with its slot and without zeros.
   *
   * @param throughDevices what its devices take of the node's own resources
   */
  public static Map<String, Quantity> requests(
      PodSpec spec, Sizes sizes, Map<String, Quantity> throughDevices) {
    Map<String, Quantity> total =
        new HashMap<>(Sums.plus(ofContainers(spec, sizes, Resources::requests), throughDevices));
    if (sizes.pod() != null) {
      total.putAll(sizes.pod().requests());
    }
    total.put(Resources.PODS, Quantity.ONE);
    spec.overhead().forEach((name, amount) -> total.merge(name, amount, Quantity::plus));
    total.values().removeIf(Quantity::isZero);
    return total;
  }

  /** Overhead is added only to what has a limit. */
  public static Map<String, Quantity> limits(PodSpec spec, Sizes sizes) {
    Map<String, Quantity> total = new HashMap<>(ofContainers(spec, sizes, Resources::limits));
    if (sizes.pod() != null) {
      total.putAll(sizes.pod().limits());
    }
    spec.overhead()
        .forEach(
            (name, amount) -> total.computeIfPresent(name, (unused, limit) -> limit.plus(amount)));
    return total;
  }

  /**
   * The larger of each amount. Where only one of the two has a pod-level amount, the other's
   * containers stand in for it, since that amount replaces theirs in the total.
   */
  public static Sizes most(PodSpec spec, Sizes one, @Nullable Sizes other) {
    return other == null
        ? one
        : matching(spec, one, other.pod()).max(matching(spec, other, one.pod()));
  }

  private static Sizes matching(PodSpec spec, Sizes sizes, @Nullable Resources podLevel) {
    if (podLevel == null) {
      return sizes;
    }
    Resources sum =
        new Resources(
            ofContainers(spec, sizes, Resources::requests),
            ofContainers(spec, sizes, Resources::limits));
    return new Sizes(
        sizes.containers(),
        sum.within(podLevel).overlaid(requireNonNullElse(sizes.pod(), Resources.NONE)));
  }
}
