package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DeviceKeys;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Opaque;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Selectors;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/**
 * Reads and writes a DeviceClass. The ledger's own settings are annotations, so that the file stays
 * valid for kubectl.
 */
final class DeviceClasses {
  private static final String NODE_CHOICE = Metadata.OWN_PREFIX + "node-choice";
  private static final String RESERVE = Metadata.OWN_PREFIX + "reserve";
  static final Set<String> SETTINGS =
      Stream.concat(Stream.of(NODE_CHOICE, RESERVE), ClassPolicies.KEYS.stream())
          .collect(Collectors.toUnmodifiableSet());
  private static final int MAX_CONFIGS = 32;
  private static final Shape SPEC = Shape.of("selectors", "config", "extendedResourceName");
  private static final Shape CONFIG = Shape.of("opaque");

  private DeviceClasses() {}

  static DeviceClass read(
      Field root, String name, Map<String, String> labels, CelSelectors selectors) {
    Field spec = SPEC.check(root.get("spec"));
    Field annotations = root.get("metadata").get("annotations");
    return new DeviceClass(
        name,
        labels,
        Selectors.read(spec.get("selectors"), selectors),
        NameForm.EXTENDED_RESOURCE.optional(spec.get("extendedResourceName")),
        spec.get("config").objects(MAX_CONFIGS).stream()
            .map(config -> Opaque.read(CONFIG.check(config)))
            .toList(),
        Choices.optional(annotations.entry(NODE_CHOICE), List.of(NodeChoice.values())),
        reserve(annotations.entry(RESERVE)),
        ClassPolicies.read(annotations));
  }

  private static Map<String, Quantity> reserve(Field field) {
    Map<String, Quantity> reserve = new HashMap<>();
    String text = field.nonEmptyText();
    String[] pairs = text == null ? new String[0] : text.split(",", DeviceKeys.MAX + 1);
    if (pairs.length > DeviceKeys.MAX) {
      field.rejectValue("names more than " + DeviceKeys.MAX + " capacities");
      return reserve;
    }
    for (String pair : pairs) {
      String[] parts = pair.split("=", -1);
      if (parts.length != 2) {
        field.rejectValue("must be a list such as memory=512Mi,compute=5");
        break;
      }
      String name = parts[0].strip();
      NameForm.DEVICE_KEY.check(field, name);
      Quantity amount = field.amountIn(parts[1].strip());
      if (amount != null && reserve.put(name, amount) != null) {
        field.reject(Excerpt.quoted(name) + " is given twice");
      }
    }
    return reserve;
  }

  static Map<String, String> annotations(DeviceClass deviceClass) {
    Map<String, String> annotations = new TreeMap<>();
    NodeChoice choice = deviceClass.nodeChoice();
    if (choice != null) {
      annotations.put(NODE_CHOICE, choice.toString());
    }
    deviceClass
        .reserve()
        .forEach(
            (name, amount) ->
                annotations.merge(RESERVE, name + "=" + amount, (a, b) -> a + "," + b));
    ClassPolicies.write(deviceClass.policyOrNone(), annotations);
    return annotations;
  }

  /** Writes the properties of its spec. */
  static void write(JsonGenerator out, DeviceClass deviceClass) {
    Output.selectors(out, deviceClass.selectors());
    Output.objectsUnlessEmpty(out, "config", deviceClass.config(), each -> Opaque.write(out, each));
    Output.textUnlessNull(out, "extendedResourceName", deviceClass.extendedResourceName());
  }
}
