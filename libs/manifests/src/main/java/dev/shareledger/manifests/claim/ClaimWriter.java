package dev.shareledger.manifests.claim;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Output;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes an allocated claim as a v1 ResourceClaim. */
public final class ClaimWriter {
  private ClaimWriter() {}

  public static void write(JsonGenerator out, Claim claim, boolean dryRun) {
    String time = Output.timestamp(claim.allocatedAt());
    out.writeStartObject();
    out.writeStringProperty("apiVersion", DraVersion.V1.toString());
    out.writeStringProperty("kind", ClaimReader.KIND);
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("name", claim.name());
    out.writeStringProperty("namespace", claim.namespace());
    out.writeStringProperty("uid", claim.uid());
    if (!dryRun) {
      out.writeStringProperty("resourceVersion", Long.toString(claim.version()));
    }
    out.writeStringProperty("creationTimestamp", time);
    Output.mapUnlessEmpty(out, "labels", claim.labels());
    out.writeEndObject();
    spec(out, claim.spec());
    out.writeObjectPropertyStart("status");
    allocation(out, claim, time);
    ledger(out, claim, dryRun);
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void spec(JsonGenerator out, ClaimSpec spec) {
    out.writeObjectPropertyStart("spec");
    out.writeObjectPropertyStart("devices");
    out.writeArrayPropertyStart("requests");
    for (DeviceRequest request : spec.requests()) {
      request(out, request);
    }
    out.writeEndArray();
    if (!spec.constraints().isEmpty()) {
      out.writeArrayPropertyStart("constraints");
      for (Constraint constraint : spec.constraints()) {
        out.writeStartObject();
        Output.listUnlessEmpty(out, "requests", constraint.requests());
        out.writeStringProperty(constraint.type().toString(), constraint.attribute());
        out.writeEndObject();
      }
      out.writeEndArray();
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void request(JsonGenerator out, DeviceRequest request) {
    out.writeStartObject();
    out.writeStringProperty("name", request.name());
    out.writeObjectPropertyStart("exactly");
    out.writeStringProperty("deviceClassName", request.deviceClassName());
    Output.selectors(out, request.selectors());
    out.writeStringProperty("allocationMode", "ExactCount");
    out.writeNumberProperty("count", request.count());
    if (!request.capacity().isEmpty()) {
      out.writeObjectPropertyStart("capacity");
      Output.map(out, "requests", request.capacity());
      out.writeEndObject();
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void allocation(JsonGenerator out, Claim claim, String time) {
    out.writeObjectPropertyStart("allocation");
    out.writeObjectPropertyStart("devices");
    out.writeArrayPropertyStart("results");
    for (Share share : claim.shares()) {
      out.writeStartObject();
      requestAndDevice(out, share);
      if (share.shared()) {
        out.writeStringProperty("shareID", share.id());
        Output.map(out, "consumedCapacity", share.granted());
      }
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
    String node = claim.node();
    if (node != null) {
      nodeSelector(out, node);
    }
    out.writeStringProperty("allocationTimestamp", time);
    out.writeEndObject();
  }

  private static void nodeSelector(JsonGenerator out, String node) {
    out.writeObjectPropertyStart("nodeSelector");
    out.writeArrayPropertyStart("nodeSelectorTerms");
    out.writeStartObject();
    out.writeArrayPropertyStart("matchFields");
    out.writeStartObject();
    out.writeStringProperty("key", "metadata.name");
    out.writeStringProperty("operator", "In");
    Output.listUnlessEmpty(out, "values", List.of(node));
    out.writeEndObject();
    out.writeEndArray();
    out.writeEndObject();
    out.writeEndArray();
    out.writeEndObject();
  }

  private static void ledger(JsonGenerator out, Claim claim, boolean dryRun) {
    out.writeObjectPropertyStart("ledger");
    Output.textUnlessNull(out, "node", claim.node());
    out.writeArrayPropertyStart("shares");
    for (Share share : claim.shares()) {
      out.writeStartObject();
      out.writeStringProperty("id", share.id());
      out.writeStringProperty("state", "Allocated");
      requestAndDevice(out, share);
      Output.map(out, "requested", share.requested());
      Output.map(out, "granted", share.granted());
      out.writeNumberProperty("policyVersion", share.policyVersion());
      out.writeEndObject();
    }
    out.writeEndArray();
    if (dryRun) {
      out.writeBooleanProperty("dryRun", true);
    }
    out.writeEndObject();
  }

  private static void requestAndDevice(JsonGenerator out, Share share) {
    out.writeStringProperty("request", share.request());
    out.writeStringProperty("driver", share.driver());
    out.writeStringProperty("pool", share.pool());
    out.writeStringProperty("device", share.device());
  }
}
