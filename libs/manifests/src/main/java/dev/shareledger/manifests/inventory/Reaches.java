package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Reach;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The fields of a slice or a device that say from which nodes it can be used. */
final class Reaches {
  static final String PER_DEVICE = "perDeviceNodeSelection";
  private static final List<String> OF_DEVICE = List.of("nodeName", "nodeSelector", "allNodes");
  private static final List<String> OF_SLICE =
      Stream.concat(OF_DEVICE.stream(), Stream.of(PER_DEVICE)).toList();

  private Reaches() {}

  /** Null if that is left to each device, or with a fault recorded. */
  static @Nullable Reach ofSlice(Field spec, DraVersion version) {
    // These are not pointers in v1beta1, so Go cannot tell empty from absent.
    Set<String> mayBeEmpty =
        version == DraVersion.V1BETA1 ? Set.of("nodeName", "allNodes") : Set.of();
    return oneOf(spec, OF_SLICE, mayBeEmpty);
  }

  /** Null unless the slice leaves it to each device. */
  static @Nullable Reach ofDevice(Field device, boolean perDevice) {
    if (perDevice) {
      return oneOf(device, OF_DEVICE, Set.of());
    }
    for (String name : OF_DEVICE) {
      if (device.get(name).isSet()) {
        device.reject("may have " + name + " only in a slice with " + PER_DEVICE + ": true");
      }
    }
    return null;
  }

  private static @Nullable Reach oneOf(Field holder, List<String> names, Set<String> mayBeEmpty) {
    List<String> given = new ArrayList<>();
    Reach reach = null;
    boolean empty = false;
    for (String name : names) {
      Field field = holder.get(name);
      if (field.isSet() || (field.isPresent() && name.equals("nodeSelector"))) {
        given.add(name);
        reach = read(field);
      } else if (field.isPresent() && !mayBeEmpty.contains(name)) {
        field.rejectValue("must be left out");
        empty = true;
      }
    }
    if (given.size() > 1 || (given.isEmpty() && !empty)) {
      holder.reject(
          "must have exactly one of "
              + Choices.listed(names, "and")
              + (given.isEmpty() ? "" : ", not " + Choices.listed(given, "and")));
    }
    return reach;
  }

  private static @Nullable Reach read(Field field) {
    return switch (field.key()) {
      case "nodeName" -> Reach.of(NameForm.DNS_SUBDOMAIN.required(field));
      case "nodeSelector" -> Reach.of(NodeSelectors.read(field));
      default -> field.isTrue() && !field.key().equals(PER_DEVICE) ? Reach.ALL : null;
    };
  }

  static void write(JsonGenerator out, @Nullable Reach reach) {
    if (reach != null) {
      Output.textUnlessNull(out, "nodeName", reach.nodeName());
      NodeSelectors.write(out, reach.nodeSelector());
      Output.flagIfTrue(out, "allNodes", reach.allNodes());
    }
  }
}
