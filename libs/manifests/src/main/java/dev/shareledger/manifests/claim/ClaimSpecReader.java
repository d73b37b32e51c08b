package dev.shareledger.manifests.claim;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Selectors;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads what a claim asks for: its requests, and the constraints across them. */
final class ClaimSpecReader {
  private static final int MAX_ENTRIES = 32;
  private static final String ONE_CHOICE = "a request names one device class";
  private static final Shape SPEC = Shape.of("devices");
  private static final Shape DEVICES =
      Shape.of("requests", "constraints")
          .refusing("no configuration is passed to drivers", "config");
  private static final Shape EXACTLY =
      Shape.of("deviceClassName", "selectors", "allocationMode", "count", "capacity")
          .refusing("every grant is charged to its device", "adminAccess")
          .refusing("devices have no taints", "tolerations");
  private static final Shape REQUEST =
      Shape.of("name", "exactly").refusing(ONE_CHOICE, "firstAvailable");
  private static final Shape V1BETA1_REQUEST =
      EXACTLY.with("name").refusing(ONE_CHOICE, "firstAvailable");
  private static final Shape CAPACITY = Shape.of("requests");
  private static final Shape CONSTRAINT =
      Shape.of("requests", "matchAttribute", "distinctAttribute");

  private ClaimSpecReader() {}

  static ClaimSpec read(Field spec, DraVersion version, CelSelectors selectors) {
    Field devices = DEVICES.check(SPEC.check(spec).get("devices"));
    boolean flat = version == DraVersion.V1BETA1;
    List<DeviceRequest> requests = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field request : devices.get("requests").items(MAX_ENTRIES)) {
      if (!request.requireObject()) {
        continue;
      }
      (flat ? V1BETA1_REQUEST : REQUEST).check(request);
      String name = NameForm.DNS_LABEL.required(request.get("name"));
      if (!name.isEmpty() && !names.add(name)) {
        request.get("name").rejectValue("is the name of an earlier request");
      }
      Field exactly = flat ? request : EXACTLY.check(request.get("exactly"));
      // Alternatives have just been refused; asking for what they replace would only confuse.
      if (!request.get("firstAvailable").isSet()
          && (exactly.isPresent() || exactly.requireObject())) {
        requests.add(request(name, exactly, selectors));
      }
    }
    List<Constraint> constraints = new ArrayList<>();
    for (Field constraint : devices.get("constraints").items(MAX_ENTRIES)) {
      if (constraint.requireObject()) {
        constraints.add(constraint(constraint, names));
      }
    }
    return new ClaimSpec(requests, constraints);
  }

  private static DeviceRequest request(String name, Field exactly, CelSelectors selectors) {
    return new DeviceRequest(
        name,
        NameForm.DNS_SUBDOMAIN.required(exactly.get("deviceClassName")),
        Selectors.read(exactly.get("selectors"), selectors),
        count(exactly),
        capacity(CAPACITY.check(exactly.get("capacity")).get("requests")));
  }

  private static long count(Field exactly) {
    Field modeField = exactly.get("allocationMode");
    String mode = modeField.nonEmptyText();
    if ("All".equals(mode)) {
      modeField.rejectValue("is not supported; use ExactCount with a count");
    } else if (mode != null && !mode.equals("ExactCount")) {
      modeField.rejectValue("must be ExactCount");
    }
    Field countField = exactly.get("count");
    long count = Objects.requireNonNullElse(countField.integer(), 0L);
    if (count < 0) {
      countField.rejectValue("must be greater than zero");
    }
    // Kubernetes cannot tell zero from absent, and gives both the default.
    return Math.max(count, 1);
  }

  private static Map<String, Quantity> capacity(Field requests) {
    Map<String, Quantity> amounts = new HashMap<>();
    for (Field entry : requests.entries(MAX_ENTRIES)) {
      String name = NameForm.DEVICE_KEY.key(entry);
      Quantity amount = entry.requiredAmount();
      if (amount != null) {
        amounts.put(name, amount);
      }
    }
    return amounts;
  }

  private static Constraint constraint(Field constraint, Set<String> requestNames) {
    CONSTRAINT.check(constraint);
    List<String> bound = new ArrayList<>();
    for (Field item : constraint.get("requests").items(MAX_ENTRIES)) {
      String name = item.requiredText();
      if (name == null) {
        continue;
      }
      if (!requestNames.contains(name)) {
        item.rejectValue("is not the name of a request in this claim");
      } else if (bound.contains(name)) {
        item.rejectValue("is listed twice");
      }
      bound.add(name);
    }
    Field match = constraint.get("matchAttribute");
    Field distinct = constraint.get("distinctAttribute");
    if (match.isPresent() == distinct.isPresent()) {
      constraint.reject("must have exactly one of matchAttribute and distinctAttribute");
      return new Constraint(Constraint.Type.MATCH, "", bound);
    }
    return match.isPresent()
        ? new Constraint(Constraint.Type.MATCH, NameForm.FULL_DEVICE_KEY.required(match), bound)
        : new Constraint(
            Constraint.Type.DISTINCT, NameForm.FULL_DEVICE_KEY.required(distinct), bound);
  }
}
