package dev.shareledger.manifests.claim;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.command.ClaimManifest.Allocation;
import dev.shareledger.domain.command.ClaimManifest.Result;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Bindings;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DeviceKeys;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Opaque;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the {@code status.allocation} of a claim that is to be adopted. */
final class AllocationReader {
  static final String FROM_CLASS = "FromClass";
  static final String FROM_CLAIM = "FromClaim";
  private static final Pattern UUID_SYNTAX =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Shape ALLOCATION =
      Shape.of("devices", "nodeSelector", "allocationTimestamp");
  private static final Shape DEVICES = Shape.of("results", "config");
  private static final Shape RESULT =
      Shape.of("request", "driver", "pool", "device", "adminAccess", "tolerations")
          .with("shareID", "consumedCapacity", Bindings.READY, Bindings.FAILED);
  private static final Shape CONFIG = Shape.of("source", "requests", "opaque");

  private final ClaimSpec spec;
  private final Set<String> names = new HashSet<>();
  private final Set<String> shareIds = new HashSet<>();

  private AllocationReader(ClaimSpec spec) {
    this.spec = spec;
    for (DeviceRequest request : spec.requests()) {
      names.add(request.name());
      names.add(request.parent());
    }
  }

  static Allocation read(Field allocation, ClaimSpec spec) {
    AllocationReader reader = new AllocationReader(spec);
    Field devices = DEVICES.check(ALLOCATION.check(allocation).get("devices"));
    return new Allocation(
        devices.get("results").objects(ClaimSpec.MAX_RESULTS).stream().map(reader::result).toList(),
        devices.get("config").tolerance().readEach(AllocatedConfig.MAX, reader::config),
        allocation.get("nodeSelector").tolerance().read(AllocationReader::reach).orElse(Reach.ALL));
  }

  private Result result(Field result) {
    Field requestField = RESULT.check(result).get("request");
    String name = requestField.requiredText();
    DeviceRequest request = name == null ? null : spec.request(name);
    if (name != null && request == null) {
      requestField
          .tolerance()
          .rejectValue(
              names.contains(name)
                  ? "has firstAvailable, so a result names <request>/<subrequest>"
                  : "is not the name of a request in this claim");
    }
    DeviceId device =
        new DeviceId(
            NameForm.DRIVER.required(result.get("driver")),
            NameForm.POOL.required(result.get("pool")),
            NameForm.DNS_LABEL.required(result.get("device")));
    // Admin access holds nothing, so a result must not have it for the asking.
    boolean admin = result.get("adminAccess").isTrue();
    if (admin && request != null && !request.adminAccess()) {
      result
          .get("adminAccess")
          .tolerance()
          .rejectValue("needs adminAccess in the request " + request.name());
    }
    Field consumed = result.get("consumedCapacity");
    if (consumed.isSet() && !result.get("shareID").isPresent()) {
      consumed.tolerance().reject("needs a shareID; without one the device is held whole");
    }
    // They are checked but not kept: those of the request stand for them.
    Taints.readTolerations(result.get("tolerations"));
    return new Result(
        requireNonNullElse(name, ""),
        device,
        shareId(result.get("shareID")),
        DeviceKeys.amounts(consumed, device.driver()),
        admin,
        Bindings.read(result));
  }

  private @Nullable String shareId(Field field) {
    String id = field.text();
    if (id != null && !UUID_SYNTAX.matcher(id).matches()) {
      field.rejectValue("must be a UUID in lower case, with hyphens");
    } else if (id != null && !shareIds.add(id)) {
      field.rejectValue("is the shareID of an earlier result");
    }
    return id;
  }

  private AllocatedConfig config(Field config) {
    String source =
        Choices.required(CONFIG.check(config).get("source"), List.of(FROM_CLASS, FROM_CLAIM));
    return new AllocatedConfig(
        FROM_CLASS.equals(source),
        ClaimSpecReader.references(config.get("requests"), names),
        Opaque.read(config));
  }

  private static Reach reach(Field field) {
    if (!field.isPresent()) {
      return Reach.ALL;
    }
    NodeSelector selector = NodeSelectors.read(field);
    return selector.matchFields().stream()
        .flatMap(requirement -> requirement.values().stream())
        .filter(node -> selector.equals(NodeSelector.ofNode(node)))
        .findAny()
        .map(Reach::of)
        .orElseGet(() -> Reach.of(selector));
  }
}
