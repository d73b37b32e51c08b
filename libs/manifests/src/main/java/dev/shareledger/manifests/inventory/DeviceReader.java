package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeResourceMapping;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Bindings;
import dev.shareledger.manifests.schema.DeviceKeys;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the devices of one slice. */
final class DeviceReader {
  static final String MAPPINGS = "nodeAllocatableResourceMappings";
  private static final int MAX_TAINTS = 16;
  private static final int MAX_MAPPINGS = 32;
  private static final Pattern NODE_RESOURCE =
      Pattern.compile("cpu|memory|ephemeral-storage|hugepages-[0-9]{1,19}([KMGTPE]i|[kMGTPE])?");
  private static final Shape BASIC =
      Shape.of("attributes", "capacity", "allowMultipleAllocations", "taints", "consumesCounters")
          .with("nodeName", "nodeSelector", "allNodes")
          .with("bindsToNode", Bindings.READY, Bindings.FAILED, MAPPINGS)
          .refusing("use Kubernetes 1.36's " + MAPPINGS, "nodeAllocatableResources");
  private static final Shape DEVICE = BASIC.with("name");
  private static final Shape V1BETA1_DEVICE = Shape.of("name", "basic");
  private static final Shape MAPPING = Shape.of("capacityKey", "allocationMultiplier");

  private final String driver;
  private final DraVersion version;
  private final boolean ownReach;
  private final CounterReader counters;
  private final Set<String> names = new HashSet<>();

  DeviceReader(String driver, DraVersion version, boolean ownReach, CounterReader counters) {
    this.driver = driver;
    this.version = version;
    this.ownReach = ownReach;
    this.counters = counters;
  }

  Device read(Field device) {
    Field body =
        version == DraVersion.V1BETA1
            ? BASIC.check(V1BETA1_DEVICE.check(device).get("basic"))
            : DEVICE.check(device);
    String name = NameForm.DNS_LABEL.unique(device.get("name"), names, "device");
    boolean shareable = body.get("allowMultipleAllocations").isTrue();
    Map<String, Attribute> attributes =
        DeviceKeys.read(
            body.get("attributes"),
            driver,
            entry -> entry.tolerance().read(AttributeReader::read).flatMap(read -> read));
    Map<String, Capacity> capacity =
        DeviceKeys.read(
            body.get("capacity"), driver, entry -> CapacityReader.read(entry, shareable));
    checkTotal(
        body, attributes.size() + capacity.size(), "attributes and capacities", DeviceKeys.MAX);
    checkTotal(
        body,
        attributes.values().stream().mapToInt(each -> each.items().size()).sum(),
        "attribute values",
        AttributeReader.MAX_VALUES);
    return new Device(
        name,
        attributes,
        capacity,
        shareable,
        body.get("taints").tolerance().readEach(MAX_TAINTS, Taints::read),
        counters.consumedBy(body),
        Reaches.ofDevice(body, ownReach),
        body.get("bindsToNode").isTrue(),
        Bindings.read(body),
        body.get(MAPPINGS).tolerance().read(unused -> nodeResources(body)).orElse(Map.of()));
  }

  private static void checkTotal(Field body, int total, String things, int max) {
    if (total > max) {
      body.tolerance().reject("has " + total + " " + things + "; the limit is " + max);
    }
  }

  private Map<String, NodeResourceMapping> nodeResources(Field body) {
    Map<String, NodeResourceMapping> mappings = new HashMap<>();
    for (Field entry : body.get(MAPPINGS).entries(MAX_MAPPINGS)) {
      if (!NODE_RESOURCE.matcher(entry.key()).matches()) {
        entry.reject(
            Excerpt.quoted(entry.key())
                + " must be cpu, memory, ephemeral-storage or hugepages-<size>");
      }
      Field keyField = MAPPING.check(entry).get("capacityKey");
      String key = keyField.text();
      if (key != null && !hasCapacity(body, key)) {
        keyField.rejectValue("is not a capacity of this device");
      }
      Field multiplierField = entry.get("allocationMultiplier");
      Quantity multiplier = multiplierField.amount();
      if (multiplier != null && multiplier.isZero()) {
        multiplierField.rejectValue("must be greater than zero");
      }
      mappings.put(entry.key(), new NodeResourceMapping(key, multiplier));
    }
    return mappings;
  }

  // Goes by what was written, so that a faulty capacity is not a second fault here.
  private boolean hasCapacity(Field body, String key) {
    String bare = QualifiedNames.canonical(driver, key);
    return body.get("capacity").entry(bare).isPresent()
        || body.get("capacity").entry(driver + "/" + bare).isPresent();
  }
}
