package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.manifests.schema.Bindings;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Taints;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes the properties of a ResourceSlice's spec. */
final class SliceWriter {
  private SliceWriter() {}

  static void write(JsonGenerator out, ResourceSlice slice) {
    out.writeStringProperty("driver", slice.driver());
    out.writeObjectPropertyStart("pool");
    out.writeStringProperty("name", slice.pool().name());
    out.writeNumberProperty("generation", slice.pool().generation());
    out.writeNumberProperty("resourceSliceCount", slice.pool().resourceSliceCount());
    out.writeEndObject();
    Reaches.write(out, slice.reach());
    Output.flagIfTrue(out, Reaches.PER_DEVICE, slice.reach() == null);
    counters(out, "sharedCounters", "name", slice.sharedCounters());
    // Kubernetes refuses even an empty list of devices beside counters.
    if (slice.sharedCounters().isEmpty() || !slice.devices().isEmpty()) {
      Output.objects(out, "devices", slice.devices(), device -> device(out, device));
    }
  }

  private static void device(JsonGenerator out, Device device) {
    out.writeStringProperty("name", device.name());
    Output.flagIfTrue(out, "allowMultipleAllocations", device.allowMultipleAllocations());
    attributes(out, device);
    Output.objectsByName(out, "capacity", device.capacity(), each -> capacity(out, each));
    counters(out, "consumesCounters", "counterSet", device.consumesCounters());
    Reaches.write(out, device.reach());
    Output.objectsUnlessEmpty(out, "taints", device.taints(), taint -> Taints.write(out, taint));
    Output.flagIfTrue(out, "bindsToNode", device.bindsToNode());
    Bindings.write(out, device.bindingConditions());
    Output.objectsByName(
        out,
        DeviceReader.MAPPINGS,
        device.nodeResources(),
        mapping -> {
          Output.textUnlessNull(out, "capacityKey", mapping.capacityKey());
          Output.textUnlessNull(out, "allocationMultiplier", mapping.allocationMultiplier());
        });
  }

  private static void counters(
      JsonGenerator out, String name, String nameField, List<CounterSet> sets) {
    Output.objectsUnlessEmpty(
        out,
        name,
        sets,
        set -> {
          out.writeStringProperty(nameField, set.name());
          Output.objectsByName(
              out,
              "counters",
              set.counters(),
              amount -> out.writeStringProperty("value", amount.toString()));
        });
  }

  static void attributes(JsonGenerator out, Device device) {
    Output.objectsByName(out, "attributes", device.attributes(), each -> attribute(out, each));
  }

  private static void attribute(JsonGenerator out, Attribute attribute) {
    String single = attribute.value();
    if (single != null) {
      out.writeName(attribute.type().toString());
      value(out, attribute.type(), single);
    } else {
      out.writeArrayPropertyStart(attribute.type() + "s");
      attribute.values().forEach(item -> value(out, attribute.type(), item));
      out.writeEndArray();
    }
  }

  private static void value(JsonGenerator out, Attribute.Type type, String value) {
    switch (type) {
      case INT -> out.writeNumber(Long.parseLong(value));
      case BOOL -> out.writeBoolean(Boolean.parseBoolean(value));
      case STRING, VERSION -> out.writeString(value);
    }
  }

  private static void capacity(JsonGenerator out, Capacity capacity) {
    out.writeStringProperty("value", capacity.value().toString());
    RequestPolicy policy = capacity.requestPolicy();
    if (policy == null) {
      return;
    }
    out.writeObjectPropertyStart("requestPolicy");
    Output.textUnlessNull(out, "default", policy.defaultAmount());
    Output.listUnlessEmpty(out, "validValues", policy.validValues());
    RequestPolicy.Range range = policy.validRange();
    if (range != null) {
      out.writeObjectPropertyStart("validRange");
      out.writeStringProperty("min", range.min().toString());
      Output.textUnlessNull(out, "max", range.max());
      Output.textUnlessNull(out, "step", range.step());
      out.writeEndObject();
    }
    out.writeEndObject();
  }
}
