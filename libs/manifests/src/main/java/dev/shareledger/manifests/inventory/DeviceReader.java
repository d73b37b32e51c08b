package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.manifests.cel.Semver;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one device of a slice, with its attributes and capacities. */
final class DeviceReader {
  private static final int MAX_ATTRIBUTES_AND_CAPACITIES = 32;
  private static final int MAX_VALUE_BYTES = 64;
  private static final String[] LISTS = {"ints", "bools", "strings", "versions"};
  private static final Shape BASIC =
      Shape.of("attributes", "capacity", "allowMultipleAllocations")
          .refusing(SliceReader.ONE_NODE, "nodeName", "nodeSelector", "allNodes")
          .refusing("devices cannot be partitioned", "consumesCounters")
          .refusing("leave a device out of its slice to keep claims off it", "taints")
          .refusing(
              "a grant takes effect at once",
              "bindsToNode",
              "bindingConditions",
              "bindingFailureConditions")
          .refusing(
              "devices are not charged to a node's resources",
              "nodeAllocatableResourceMappings",
              "nodeAllocatableResources");
  private static final Shape DEVICE = BASIC.with("name");
  private static final Shape V1BETA1_DEVICE = Shape.of("name", "basic");
  private static final Shape ATTRIBUTE =
      Shape.of("int", "bool", "string", "version").refusing("an attribute holds one value", LISTS);

  private DeviceReader() {}

  static Device read(Field device, String driver, DraVersion version) {
    Field body =
        version == DraVersion.V1BETA1
            ? BASIC.check(V1BETA1_DEVICE.check(device).get("basic"))
            : DEVICE.check(device);
    String name = NameForm.DNS_LABEL.required(device.get("name"));
    boolean shareable = body.get("allowMultipleAllocations").isTrue();
    Map<String, Attribute> attributes =
        named(body.get("attributes"), driver, DeviceReader::attribute);
    Map<String, Capacity> capacity =
        named(body.get("capacity"), driver, entry -> CapacityReader.read(entry, shareable));
    int total = attributes.size() + capacity.size();
    if (total > MAX_ATTRIBUTES_AND_CAPACITIES) {
      body.reject(
          "has "
              + total
              + " attributes and capacities; the limit is "
              + MAX_ATTRIBUTES_AND_CAPACITIES);
    }
    return new Device(name, attributes, capacity, shareable);
  }

  private static <V> Map<String, V> named(
      Field map, String driver, Function<Field, Optional<V>> reader) {
    Map<String, V> values = new HashMap<>();
    Map<String, String> spellings = new HashMap<>();
    for (Field entry : map.entries(MAX_ATTRIBUTES_AND_CAPACITIES)) {
      String name = NameForm.DEVICE_KEY.key(entry);
      String earlier = spellings.put(QualifiedNames.canonical(driver, name), name);
      if (earlier != null) {
        entry.reject(
            Excerpt.quoted(name)
                + " is a duplicate of "
                + Excerpt.quoted(earlier)
                + ": a bare name belongs to the driver's domain");
      }
      if (entry.requireObject()) {
        reader.apply(entry).ifPresent(value -> values.put(name, value));
      }
    }
    return values;
  }

  private static Optional<Attribute> attribute(Field attribute) {
    ATTRIBUTE.check(attribute);
    List<Attribute.Type> given =
        Arrays.stream(Attribute.Type.values())
            .filter(type -> attribute.get(type.toString()).isPresent())
            .toList();
    if (given.size() != 1) {
      if (Arrays.stream(LISTS).noneMatch(list -> attribute.get(list).isSet())) {
        attribute.reject(
            "must have exactly one of int, bool, string and version, not " + given.size());
      }
      return Optional.empty();
    }
    Attribute.Type type = given.get(0);
    Field field = attribute.get(type.toString());
    Object value =
        switch (type) {
          case INT -> field.integer();
          case BOOL -> field.isTrue();
          case STRING -> shortText(field);
          case VERSION -> version(field);
        };
    return Optional.ofNullable(value).map(known -> new Attribute(type, known.toString()));
  }

  private static @Nullable String shortText(Field field) {
    String text = field.text();
    if (text != null && text.getBytes(StandardCharsets.UTF_8).length > MAX_VALUE_BYTES) {
      field.rejectValue("is longer than " + MAX_VALUE_BYTES + " bytes");
      return null;
    }
    return text;
  }

  private static @Nullable String version(Field field) {
    String text = shortText(field);
    if (text != null && Semver.parse(text) == null) {
      field.rejectValue("must be a semantic version such as 1.2.3 or 1.2.3-rc.1");
    }
    return text;
  }
}
