package dev.shareledger.domain.workload;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.FieldError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

/** What Kubernetes demands of a pod's sizes, and of a change to them. */
public final class SizeRules {
  private static final String POD = "spec.resources";

  private final PodSpec spec;
  private final Sizes sizes;
  private final List<FieldError> errors = new ArrayList<>();

  private SizeRules(PodSpec spec, Sizes sizes) {
    this.spec = spec;
    this.sizes = sizes;
  }

  /**
   * With the pod-level requests that its limits imply. The containers' own must be there already.
   */
  public static Sizes withPodDefaults(PodSpec spec, Sizes sizes) {
    Resources pod = sizes.pod();
    if (pod == null || pod.limits().isEmpty()) {
      return sizes;
    }
    Map<String, Quantity> requests =
        new HashMap<>(Totals.ofContainers(spec, sizes, Resources::requests));
    requests.keySet().retainAll(Resources.COMPUTE);
    requests.putAll(pod.requests());
    return new Sizes(sizes.containers(), new Resources(requests, pod.limits()).defaulted());
  }

  public static List<FieldError> of(PodSpec spec, Sizes sizes) {
    SizeRules rules = new SizeRules(spec, sizes);
    spec.containers()
        .forEach(
            container ->
                rules.checkPair(spec.pathOf(container) + ".resources", sizes.of(container.name())));
    if (sizes.pod() != null) {
      rules.checkPod(sizes.pod());
    }
    return rules.errors;
  }

  private void reject(String path, String part, String name, String detail) {
    errors.add(new FieldError(path + "." + part + "[" + name + "]", detail));
  }

  private void checkPair(String path, Resources resources) {
    resources
        .requests()
        .forEach(
            (name, request) -> {
              Quantity limit = resources.limits().get(name);
              if ((Resources.isExtended(name) || Resources.isHugePages(name))
                  && !request.equals(limit)) {
                reject(
                    path,
                    "requests",
                    name,
                    request + " needs an equal limit, since " + name + " cannot be overcommitted");
              } else if (limit != null && request.exceeds(limit)) {
                reject(path, "requests", name, request + " must not exceed its limit of " + limit);
              }
            });
  }

  private void checkPod(Resources pod) {
    checkPair(POD, pod);
    Map<String, Quantity> total = Totals.ofContainers(spec, sizes, Resources::requests);
    pod.requests()
        .forEach(
            (name, request) -> {
              if (!Resources.COMPUTE.contains(name) && !Resources.isHugePages(name)) {
                reject(
                    POD,
                    "requests",
                    name,
                    request
                        + " cannot be asked for by a whole pod; only cpu, memory and hugepages can");
              } else if (Sums.of(total, name).exceeds(request)) {
                reject(
                    POD,
                    "requests",
                    name,
                    request + " must cover the containers' " + total.get(name));
              }
            });
    for (Container container : spec.containers()) {
      sizes
          .of(container.name())
          .limits()
          .forEach(
              (name, limit) -> {
                Quantity most = pod.limits().get(name);
                if (most != null && limit.exceeds(most)) {
                  reject(
                      spec.pathOf(container) + ".resources",
                      "limits",
                      name,
                      limit + " must not exceed the pod's limit of " + most);
                }
              });
    }
  }

  /** Besides those that the new sizes have on their own. */
  public static List<FieldError> ofChange(PodSpec spec, Sizes before, Sizes after) {
    SizeRules rules = new SizeRules(spec, after);
    spec.containers()
        .forEach(
            container ->
                rules.checkChange(
                    spec.pathOf(container) + ".resources",
                    before.of(container.name()),
                    after.of(container.name())));
    rules.checkChange(
        POD,
        requireNonNullElse(before.pod(), Resources.NONE),
        requireNonNullElse(after.pod(), Resources.NONE));
    if (Qos.of(before) != Qos.of(after)) {
      rules.errors.add(
          new FieldError(
              "spec",
              "the resize would change the QoS class from "
                  + Qos.of(before)
                  + " to "
                  + Qos.of(after)));
    }
    return rules.errors;
  }

  private void checkChange(String path, Resources before, Resources after) {
    checkChange(path, "requests", before.requests(), after.requests());
    checkChange(path, "limits", before.limits(), after.limits());
  }

  private void checkChange(
      String path, String part, Map<String, Quantity> before, Map<String, Quantity> after) {
    for (String name : new TreeSet<>(Sums.plus(before, after).keySet())) {
      Quantity old = before.get(name);
      if (!after.containsKey(name)) {
        reject(
            path,
            part,
            name,
            "is " + old + ", and cannot be removed; give the container's resources whole");
      } else if (!Resources.COMPUTE.contains(name) && !Objects.equals(old, after.get(name))) {
        reject(
            path,
            part,
            name,
            after.get(name) + " is a change, and only cpu and memory can be resized");
      }
    }
  }

  /** The containers that a change restarts, also those that only inherit a limit that changes. */
  public static List<String> restarts(PodSpec spec, Sizes before, Sizes after) {
    return spec.containers().stream()
        .filter(
            container ->
                container.restartsFor().stream()
                    .anyMatch(
                        name ->
                            before.of(container.name()).differsIn(name, after.of(container.name()))
                                || !Objects.equals(
                                    before.limitOf(container.name(), name),
                                    after.limitOf(container.name(), name))))
        .map(Container::name)
        .toList();
  }
}
