package dev.shareledger.manifests.claim;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DeviceKeys;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Opaque;
import dev.shareledger.manifests.schema.Selectors;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads what one claim asks for: its requests, the constraints across them, and its config. */
final class ClaimSpecReader {
  private static final int MAX_ENTRIES = 32;
  private static final int MAX_SUBREQUESTS = 8;
  private static final String ALL = "All";
  private static final String[] WISHES = {
    "deviceClassName", "selectors", "allocationMode", "count", "tolerations", "capacity"
  };
  private static final Shape SPEC = Shape.of("devices");
  private static final Shape DEVICES = Shape.of("requests", "constraints", "config");
  private static final Shape EXACTLY = Shape.of(WISHES).with("adminAccess");
  private static final Shape SUBREQUEST = Shape.of(WISHES).with("name");
  private static final Shape REQUEST = Shape.of("name", "exactly", "firstAvailable");
  private static final Shape V1BETA1_REQUEST = EXACTLY.with("name", "firstAvailable");
  private static final Shape CAPACITY = Shape.of("requests");
  private static final Shape CONSTRAINT =
      Shape.of("requests", "matchAttribute", "distinctAttribute");
  private static final Shape CONFIG = Shape.of("requests", "opaque");

  private final boolean flat;
  private final CelSelectors selectors;

  // Faulty requests are among them, so that naming one is not a second fault.
  private final Set<String> names = new HashSet<>();

  ClaimSpecReader(DraVersion version, CelSelectors selectors) {
    this.flat = version == DraVersion.V1BETA1;
    this.selectors = selectors;
  }

  ClaimSpec read(Field spec) {
    Field devices = DEVICES.check(SPEC.check(spec).get("devices"));
    List<DeviceRequest> requests = new ArrayList<>();
    devices
        .get("requests")
        .tolerance()
        .readEach(MAX_ENTRIES, this::request)
        .forEach(requests::addAll);
    return new ClaimSpec(
        requests,
        devices.get("constraints").tolerance().readEach(MAX_ENTRIES, this::constraint),
        devices.get("config").tolerance().readEach(MAX_ENTRIES, this::config));
  }

  /** Itself, or its choices. */
  private List<DeviceRequest> request(Field request) {
    List<DeviceRequest> requests = new ArrayList<>();
    (flat ? V1BETA1_REQUEST : REQUEST).check(request);
    String name = NameForm.DNS_LABEL.unique(request.get("name"), names, "request");
    Field choices = request.get("firstAvailable");
    Field exactly = flat ? request : request.get("exactly");
    Set<String> subnames = new HashSet<>();
    for (Field choice : choices.objects(MAX_SUBREQUESTS)) {
      Field subname = SUBREQUEST.check(choice).get("name");
      String full = name + "/" + NameForm.DNS_LABEL.unique(subname, subnames, "subrequest");
      names.add(full);
      requests.add(wishes(full, choice, false));
    }
    if (flat && choices.isSet()) {
      checkOnlyChoices(request);
    } else if (!flat && exactly.isPresent() == choices.isSet()) {
      request.reject("must have exactly one of exactly and firstAvailable");
    } else if (exactly.isPresent() && exactly.requireObject()) {
      Field admin = (flat ? exactly : EXACTLY.check(exactly)).get("adminAccess");
      requests.add(wishes(name, exactly, admin.isTrue()));
    }
    return requests;
  }

  private static void checkOnlyChoices(Field request) {
    for (Field field : request.members()) {
      boolean wish = field.key().equals("adminAccess") || List.of(WISHES).contains(field.key());
      // Go cannot tell a count of zero from none.
      if (wish && (field.key().equals("count") ? count(field) != 0 : field.isSet())) {
        field.rejectValue("must be left out of a request with firstAvailable");
      }
    }
  }

  private DeviceRequest wishes(String name, Field wishes, boolean adminAccess) {
    String deviceClass = NameForm.DNS_SUBDOMAIN.required(wishes.get("deviceClassName"));
    List<String> expressions = Selectors.read(wishes.get("selectors"), selectors);
    boolean all =
        ALL.equals(Choices.optional(wishes.get("allocationMode"), List.of("ExactCount", ALL)));
    Field countField = wishes.get("count");
    long count = count(countField);
    if (all && count != 0) {
      countField.rejectValue("must be left out with allocationMode: All");
    } else if (count < 0) {
      countField.rejectValue("must be greater than zero");
    }
    return new DeviceRequest(
        name,
        deviceClass,
        expressions,
        // Kubernetes cannot tell zero from absent, and gives both the default.
        Math.max(count, 1),
        DeviceKeys.amounts(CAPACITY.check(wishes.get("capacity")).get("requests"), ""),
        all,
        adminAccess,
        Taints.readTolerations(wishes.get("tolerations")));
  }

  private static long count(Field field) {
    return requireNonNullElse(field.integer(), 0L);
  }

  private Constraint constraint(Field constraint) {
    List<String> bound = references(CONSTRAINT.check(constraint).get("requests"), names);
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

  private ClaimSpec.Config config(Field config) {
    return new ClaimSpec.Config(
        references(CONFIG.check(config).get("requests"), names), Opaque.read(config));
  }

  /** Reads a list of requests, each of which must be one of the names. */
  static List<String> references(Field list, Set<String> names) {
    List<String> named = new ArrayList<>();
    for (Field item : list.items(MAX_ENTRIES)) {
      String name = item.requiredText();
      if (name == null) {
        continue;
      }
      if (!names.contains(name)) {
        item.rejectValue("is not the name of a request in this claim");
      } else if (named.contains(name)) {
        item.rejectValue("is listed twice");
      }
      named.add(name);
    }
    return named;
  }
}
