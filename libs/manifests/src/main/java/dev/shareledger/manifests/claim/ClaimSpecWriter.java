package dev.shareledger.manifests.claim;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.schema.Opaque;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Taints;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes what a claim or a template asks for. */
public final class ClaimSpecWriter {
  private ClaimSpecWriter() {}

  /** Writes the property {@code spec}. */
  public static void write(JsonGenerator out, ClaimSpec spec) {
    out.writeObjectPropertyStart("spec");
    out.writeObjectPropertyStart("devices");
    Output.objects(out, "requests", spec.choices(), choices -> request(out, choices));
    Output.objectsUnlessEmpty(
        out,
        "constraints",
        spec.constraints(),
        constraint -> {
          Output.listUnlessEmpty(out, "requests", constraint.requests());
          out.writeStringProperty(constraint.type().toString(), constraint.attribute());
        });
    Output.objectsUnlessEmpty(
        out,
        "config",
        spec.config(),
        config -> {
          Output.listUnlessEmpty(out, "requests", config.requests());
          Opaque.write(out, config.opaque());
        });
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void request(JsonGenerator out, List<DeviceRequest> choices) {
    DeviceRequest first = choices.get(0);
    String name = first.parent();
    out.writeStringProperty("name", name);
    if (name.equals(first.name())) {
      out.writeObjectPropertyStart("exactly");
      wishes(out, first);
      out.writeEndObject();
      return;
    }
    Output.objects(
        out,
        "firstAvailable",
        choices,
        choice -> {
          out.writeStringProperty("name", choice.name().substring(name.length() + 1));
          wishes(out, choice);
        });
  }

  private static void wishes(JsonGenerator out, DeviceRequest request) {
    out.writeStringProperty("deviceClassName", request.deviceClassName());
    Output.selectors(out, request.selectors());
    out.writeStringProperty("allocationMode", request.all() ? "All" : "ExactCount");
    if (!request.all()) {
      out.writeNumberProperty("count", request.count());
    }
    Output.flagIfTrue(out, "adminAccess", request.adminAccess());
    Taints.writeTolerations(out, request.tolerations());
    if (!request.capacity().isEmpty()) {
      out.writeObjectPropertyStart("capacity");
      Output.map(out, "requests", request.capacity());
      out.writeEndObject();
    }
  }
}
