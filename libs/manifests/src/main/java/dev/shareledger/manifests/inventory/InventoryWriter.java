package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Output;
import tools.jackson.core.JsonGenerator;

/** Writes applied objects in their Kubernetes v1 shape. */
public final class InventoryWriter {
  private InventoryWriter() {}

  public static void write(JsonGenerator out, Stored<?> stored) {
    InventoryObject object = stored.object();
    out.writeStartObject();
    out.writeStringProperty(
        "apiVersion", InventoryReader.isCore(object.kind()) ? "v1" : DraVersion.V1.toString());
    out.writeStringProperty("kind", object.kind().toString());
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("name", object.name());
    out.writeStringProperty("uid", stored.uid());
    out.writeStringProperty("resourceVersion", Long.toString(stored.version()));
    out.writeStringProperty("creationTimestamp", Output.timestamp(stored.createdAt()));
    Output.mapUnlessEmpty(out, "labels", object.labels());
    out.writeEndObject();
    if (object instanceof Node node) {
      node(out, node);
    } else if (object instanceof DeviceClass deviceClass) {
      deviceClass(out, deviceClass);
    } else if (object instanceof ResourceSlice slice) {
      slice(out, slice);
    } else if (!(object instanceof Namespace)) {
      throw new IllegalStateException("unhandled kind: " + object.kind());
    }
    out.writeEndObject();
  }

  private static void node(JsonGenerator out, Node node) {
    out.writeObjectPropertyStart("spec");
    if (node.unschedulable()) {
      out.writeBooleanProperty("unschedulable", true);
    }
    if (!node.taints().isEmpty()) {
      out.writeArrayPropertyStart("taints");
      for (Node.Taint taint : node.taints()) {
        out.writeStartObject();
        out.writeStringProperty("key", taint.key());
        Output.textUnlessNull(out, "value", taint.value());
        out.writeStringProperty("effect", taint.effect());
        out.writeEndObject();
      }
      out.writeEndArray();
    }
    out.writeEndObject();
    out.writeObjectPropertyStart("status");
    Output.map(out, "capacity", node.capacity());
    // Written even when empty: if absent, it would read back as the capacity.
    Output.map(out, "allocatable", node.allocatable());
    out.writeEndObject();
  }

  private static void deviceClass(JsonGenerator out, DeviceClass deviceClass) {
    out.writeObjectPropertyStart("spec");
    Output.selectors(out, deviceClass.selectors());
    Output.textUnlessNull(out, "extendedResourceName", deviceClass.extendedResourceName());
    out.writeEndObject();
  }

  private static void slice(JsonGenerator out, ResourceSlice slice) {
    out.writeObjectPropertyStart("spec");
    out.writeStringProperty("driver", slice.driver());
    out.writeObjectPropertyStart("pool");
    out.writeStringProperty("name", slice.pool().name());
    out.writeNumberProperty("generation", slice.pool().generation());
    out.writeNumberProperty("resourceSliceCount", slice.pool().resourceSliceCount());
    out.writeEndObject();
    out.writeStringProperty("nodeName", slice.nodeName());
    out.writeArrayPropertyStart("devices");
    slice.devices().forEach(device -> device(out, device));
    out.writeEndArray();
    out.writeEndObject();
  }

  private static void device(JsonGenerator out, Device device) {
    out.writeStartObject();
    out.writeStringProperty("name", device.name());
    if (device.allowMultipleAllocations()) {
      out.writeBooleanProperty("allowMultipleAllocations", true);
    }
    if (!device.attributes().isEmpty()) {
      out.writeObjectPropertyStart("attributes");
      device.attributes().forEach((name, attribute) -> attribute(out, name, attribute));
      out.writeEndObject();
    }
    if (!device.capacity().isEmpty()) {
      out.writeObjectPropertyStart("capacity");
      device.capacity().forEach((name, capacity) -> capacity(out, name, capacity));
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  private static void attribute(JsonGenerator out, String name, Attribute attribute) {
    out.writeObjectPropertyStart(name);
    out.writeName(attribute.type().toString());
    switch (attribute.type()) {
      case INT -> out.writeNumber(Long.parseLong(attribute.value()));
      case BOOL -> out.writeBoolean(Boolean.parseBoolean(attribute.value()));
      case STRING, VERSION -> out.writeString(attribute.value());
    }
    out.writeEndObject();
  }

  private static void capacity(JsonGenerator out, String name, Capacity capacity) {
    out.writeObjectPropertyStart(name);
    out.writeStringProperty("value", capacity.value().toString());
    RequestPolicy policy = capacity.requestPolicy();
    if (policy != null) {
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
    out.writeEndObject();
  }
}
