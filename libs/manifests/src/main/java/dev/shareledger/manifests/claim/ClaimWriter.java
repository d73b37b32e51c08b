package dev.shareledger.manifests.claim;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.manifests.schema.Bindings;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Opaque;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Taints;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a claim as a v1 ResourceClaim. One that is imagined was never recorded. */
public final class ClaimWriter {
  private ClaimWriter() {}

  public static void write(
      JsonGenerator out,
      Claim claim,
      @Nullable Claim target,
      List<Reservation> reservedFor,
      boolean imagined) {
    ClaimDraft draft =
        new ClaimDraft(claim.namespace(), claim.name(), claim.uid(), claim.labels(), claim.spec());
    openStatus(out, draft, imagined ? null : claim.version(), claim.allocatedAt());
    if (claim.course().ending() == null || !claim.held().isEmpty()) {
      allocation(out, claim);
      Output.objectsUnlessEmpty(
          out,
          "reservedFor",
          reservedFor,
          user -> {
            Output.textUnlessNull(out, "apiGroup", user.group() ? "scheduling.k8s.io" : null);
            out.writeStringProperty("resource", user.group() ? "podgroups" : "pods");
            out.writeStringProperty("name", user.name());
            out.writeStringProperty("uid", user.uid());
          });
    }
    LifeWriter.devices(out, claim);
    out.writeObjectPropertyStart("ledger");
    LifeWriter.ledger(out, claim, target);
    closeLedger(out, imagined);
  }

  public static void write(
      JsonGenerator out, PendingClaim claim, boolean imagined, Consumer<JsonGenerator> more) {
    openStatus(out, claim.claim(), imagined ? null : claim.version(), claim.createdAt());
    Ticket ticket = claim.ticket();
    out.writeObjectPropertyStart("ledger");
    out.writeStringProperty("state", ticket == null ? "Pending" : "Waiting");
    out.writeArrayPropertyStart("shares");
    out.writeEndArray();
    if (ticket != null) {
      ticket(out, ticket);
    }
    if (claim.claim().ttlSeconds() != null) {
      out.writeNumberProperty("ttlSeconds", claim.claim().ttlSeconds());
    }
    if (claim.claim().requeues() > 0) {
      out.writeNumberProperty("requeues", claim.claim().requeues());
    }
    more.accept(out);
    closeLedger(out, imagined);
  }

  private static void openStatus(
      JsonGenerator out, ClaimDraft claim, @Nullable Long version, Instant createdAt) {
    out.writeStartObject();
    out.writeStringProperty("apiVersion", DraVersion.V1.toString());
    out.writeStringProperty("kind", ClaimReader.KIND);
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("name", claim.name());
    out.writeStringProperty("namespace", claim.namespace());
    Output.textUnlessNull(out, "uid", claim.uid());
    Output.textUnlessNull(out, "resourceVersion", version);
    out.writeStringProperty("creationTimestamp", Output.timestamp(createdAt));
    Output.mapUnlessEmpty(out, "labels", claim.labels());
    out.writeEndObject();
    ClaimSpecWriter.write(out, claim.spec());
    out.writeObjectPropertyStart("status");
  }

  private static void closeLedger(JsonGenerator out, boolean imagined) {
    Output.flagIfTrue(out, "dryRun", imagined);
    out.writeEndObject();
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void allocation(JsonGenerator out, Claim claim) {
    out.writeObjectPropertyStart("allocation");
    out.writeObjectPropertyStart("devices");
    Output.objects(out, "results", claim.shares(), share -> result(out, share, claim.spec()));
    config(out, claim.config());
    out.writeEndObject();
    Reach reach = claim.reach();
    String node = reach == null ? claim.node() : reach.nodeName();
    if (node != null) {
      NodeSelectors.write(out, NodeSelector.ofNode(node));
    } else if (reach != null) {
      NodeSelectors.write(out, reach.nodeSelector());
    }
    out.writeStringProperty("allocationTimestamp", Output.timestamp(claim.allocatedAt()));
    out.writeEndObject();
  }

  /** Writes the property {@code config}, unless it is empty. */
  public static void config(JsonGenerator out, List<AllocatedConfig> entries) {
    Output.objectsUnlessEmpty(
        out,
        "config",
        entries,
        config -> {
          out.writeStringProperty(
              "source",
              config.fromClass() ? AllocationReader.FROM_CLASS : AllocationReader.FROM_CLAIM);
          Output.listUnlessEmpty(out, "requests", config.requests());
          Opaque.write(out, config.opaque());
        });
  }

  private static void result(JsonGenerator out, Share share, ClaimSpec spec) {
    requestAndDevice(out, share);
    Output.flagIfTrue(out, "adminAccess", share.adminAccess());
    DeviceRequest request = spec.request(share.request());
    if (request != null) {
      Taints.writeTolerations(out, request.tolerations());
    }
    Bindings.write(out, share.bindingConditions());
    if (share.shared()) {
      out.writeStringProperty("shareID", share.id());
      Output.map(out, "consumedCapacity", LifeWriter.shown(share, share.granted()));
    }
  }

  private static void ticket(JsonGenerator out, Ticket ticket) {
    out.writeNumberProperty("priority", ticket.priority());
    Output.textUnlessNull(out, "since", ticket.since());
    Output.textUnlessNull(out, "expiresAt", ticket.expiresAt());
    Output.textUnlessNull(out, "pinnedNode", ticket.node());
    Earmark earmark = ticket.earmark();
    if (earmark != null) {
      out.writeObjectPropertyStart("earmark");
      out.writeStringProperty("node", earmark.node());
      out.writeStringProperty("until", earmark.until().toString());
      Output.objects(
          out,
          "devices",
          earmark.parts(),
          part -> {
            device(out, part.deviceId());
            out.writeBooleanProperty("shared", part.shared());
            Output.map(out, "amounts", part.amounts());
          });
      out.writeEndObject();
    }
  }

  public static void requestAndDevice(JsonGenerator out, Share share) {
    out.writeStringProperty("request", share.request());
    device(out, share.deviceId());
  }

  static void device(JsonGenerator out, DeviceId device) {
    out.writeStringProperty("driver", device.driver());
    out.writeStringProperty("pool", device.pool());
    out.writeStringProperty("device", device.device());
  }
}
