package dev.shareledger.domain.cluster;

import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Visibility;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a class lets a namespace ask for. */
final class Access {
  private Access() {}

  /** Why a claim may not be granted at all, or null. Every choice of a prioritized list counts. */
  static @Nullable Refusal refusal(Inventory inventory, String namespace, ClaimSpec spec) {
    for (DeviceRequest request : spec.requests()) {
      ClassPolicy policy = inventory.policyOf(request.deviceClassName());
      if (!policy.admits(namespace)) {
        return notAllowed(request, "Namespace " + namespace + " may not use");
      }
      if (!policy.admitsConfigOf(namespace)
          && spec.config().stream().anyMatch(config -> request.amongst(config.requests()))) {
        return notAllowed(request, "Namespace " + namespace + " may not pass driver config to");
      }
      String hidden = firstHidden(policy.visibility(), request, spec);
      if (hidden != null) {
        return hidden(request.name(), request.deviceClassName(), hidden);
      }
    }
    return null;
  }

  /** No device is known yet, so a name's own domain is taken for its driver's. */
  private static @Nullable String firstHidden(
      Visibility visibility, DeviceRequest request, ClaimSpec spec) {
    for (String name : request.capacity().keySet()) {
      if (!lists(visibility.capacities(), name)) {
        return "capacity " + name;
      }
    }
    for (Constraint constraint : spec.constraints()) {
      if (request.amongst(constraint.requests())
          && !lists(visibility.attributes(), constraint.attribute())) {
        return "attribute " + constraint.attribute();
      }
    }
    return null;
  }

  private static boolean lists(@Nullable List<String> names, String name) {
    return names == null
        || names.stream()
            .anyMatch(
                each ->
                    each.equals(name) || name.endsWith("/" + each) || each.endsWith("/" + name));
  }

  static Refusal hidden(String request, String deviceClass, String what) {
    return Refusal.of(
        Reason.NOT_ALLOWED,
        "Class \""
            + deviceClass
            + "\" does not let tenants read "
            + what
            + ", which request \""
            + request
            + "\" names.",
        request,
        Rule.CLASS);
  }

  private static Refusal notAllowed(DeviceRequest request, String start) {
    return Refusal.of(
        Reason.NOT_ALLOWED,
        start
            + " class \""
            + request.deviceClassName()
            + "\", which request \""
            + request.name()
            + "\" names.",
        request.name(),
        Rule.CLASS);
  }
}
