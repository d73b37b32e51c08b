package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import dev.shareledger.domain.workload.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** What a LimitRange does to a pod's sizes. */
final class LimitRules {
  private LimitRules() {}

  /** The first range by name that has a default gives it. */
  static Resources withDefaults(List<LimitRange> ranges, Resources given) {
    Resources resources = given;
    for (LimitRange range : ranges) {
      for (LimitRange.Item item : range.limits()) {
        if (item.type().equals("Container")) {
          resources = new Resources(item.defaultRequest(), item.defaultLimit()).overlaid(resources);
        }
      }
    }
    return resources;
  }

  static List<FieldError> errors(LimitRange range, PodSpec spec, Sizes sizes) {
    List<FieldError> errors = new ArrayList<>();
    for (LimitRange.Item item : range.limits()) {
      BiConsumer<String, Resources> check =
          (path, resources) ->
              faults(item, resources)
                  .forEach(
                      fault ->
                          errors.add(
                              new FieldError(path, fault + ", by LimitRange " + range.name())));
      if (item.type().equals("Container")) {
        spec.containers()
            .forEach(
                container ->
                    check.accept(
                        spec.pathOf(container) + ".resources", sizes.of(container.name())));
      } else if (item.type().equals("Pod")) {
        Resources total =
            new Resources(
                Totals.ofContainers(spec, sizes, Resources::requests),
                Totals.ofContainers(spec, sizes, Resources::limits));
        check.accept("spec", total.overlaid(requireNonNullElse(sizes.pod(), Resources.NONE)));
      }
    }
    return errors;
  }

  private static List<String> faults(LimitRange.Item item, Resources resources) {
    List<String> faults = new ArrayList<>();
    item.min()
        .forEach(
            (name, least) -> {
              Quantity request = resources.requests().get(name);
              if (request == null || least.exceeds(request)) {
                faults.add(
                    "the request for "
                        + name
                        + " is "
                        + Objects.toString(request, "missing")
                        + ", and must be at least "
                        + least);
              }
            });
    item.max()
        .forEach(
            (name, most) -> {
              Quantity limit = resources.limits().get(name);
              if (limit == null || limit.max(Sums.of(resources.requests(), name)).exceeds(most)) {
                faults.add(
                    "the limit on "
                        + name
                        + " is "
                        + Objects.toString(limit, "missing")
                        + ", and with its request must be at most "
                        + most);
              }
            });
    item.maxLimitRequestRatio()
        .forEach(
            (name, ratio) -> {
              Quantity request = Sums.of(resources.requests(), name);
              Quantity limit = Sums.of(resources.limits(), name);
              if (request.isZero()
                  || limit.isZero()
                  || limit.value().compareTo(request.value().multiply(ratio.value())) > 0) {
                faults.add(
                    "the limit on "
                        + name
                        + " is "
                        + limit
                        + " for a request of "
                        + request
                        + "; both must be set, and the limit be at most "
                        + ratio
                        + " times the request");
              }
            });
    return faults;
  }
}
