package dev.shareledger.manifests.driver;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.Assignments;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.manifests.claim.ClaimWriter;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.manifests.inventory.InventoryWriter;
import dev.shareledger.manifests.pod.PodWriter;
import dev.shareledger.manifests.schema.Bindings;
import dev.shareledger.manifests.schema.Output;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes what a node's drivers must do. docs/drivers.md describes it. */
public final class AssignmentWriter {
  private static final String METADATA_ROOT = "/var/run/kubernetes.io/dra-device-attributes/";

  private AssignmentWriter() {}

  /** Writes the properties that say how a node stands. */
  public static void watch(JsonGenerator out, @Nullable Watch watch) {
    boolean unwatched = watch == null || (!watch.watched() && watch.state() == Watch.State.LIVE);
    out.writeStringProperty(
        "state", unwatched ? "Unwatched" : requireNonNull(watch).state().toString());
    if (watch != null) {
      Output.textUnlessNull(out, "since", watch.since());
      if (watch.leaseSeconds() != null) {
        out.writeNumberProperty("leaseSeconds", watch.leaseSeconds());
      }
      Output.flagIfTrue(out, "drained", watch.draining());
      if (watch.state() == Watch.State.FENCED) {
        out.writeNumberProperty("cleanAfter", watch.position());
      }
    }
  }

  /** Writes its properties, for one driver or for null for all. */
  public static void write(JsonGenerator out, Assignments assignments, @Nullable String driver) {
    out.writeStringProperty("node", assignments.node());
    watch(out, assignments.watch());
    out.writeArrayPropertyStart("shares");
    for (Claim claim : assignments.claims()) {
      for (Share share : claim.held()) {
        if (driver == null || driver.equals(share.driver())) {
          out.writeStartObject();
          share(out, assignments, claim, share);
          out.writeEndObject();
        }
      }
    }
    for (String id : assignments.orphans()) {
      out.writeStartObject();
      out.writeStringProperty("id", id);
      out.writeStringProperty("state", ShareState.RELEASED.toString());
      out.writeStringProperty("action", "Remove");
      out.writeEndObject();
    }
    out.writeEndArray();
    Output.objects(
        out,
        "pods",
        assignments.pods().stream().map(PodView::pod).filter(Pod::occupies).toList(),
        pod -> PodWriter.assignment(out, pod));
    Output.objectsUnlessEmpty(
        out,
        "volumeLimits",
        assignments.volumes().stream()
            .filter(view -> driver == null || driver.equals(view.limit().driver()))
            .toList(),
        view -> VolumeWriter.write(out, view));
  }

  private static void share(JsonGenerator out, Assignments assignments, Claim claim, Share share) {
    Life life = claim.lifeOf(share);
    boolean remove = life.releasingSince() != null;
    out.writeStringProperty("id", share.id());
    out.writeStringProperty("state", life.state().toString());
    out.writeStringProperty(
        "action", remove ? "Remove" : life.retryAt() != null ? "Wait" : "Enforce");
    out.writeNumberProperty("generation", life.generation());
    out.writeStringProperty("namespace", claim.namespace());
    out.writeStringProperty("claim", claim.name());
    out.writeStringProperty("claimUid", claim.uid());
    ClaimWriter.requestAndDevice(out, share);
    Output.textUnlessNull(out, "deviceUuid", share.deviceUuid());
    out.writeBooleanProperty("shared", share.shared());
    Output.flagIfTrue(out, "adminAccess", share.adminAccess());
    out.writeStringProperty("enforcement", share.termsOrNone().enforcement());
    Resize resize = remove ? null : life.resizing();
    Output.map(out, "limits", resize == null ? share.granted() : resize.size().granted());
    Output.mapUnlessEmpty(out, "previousLimits", resize == null ? Map.of() : share.granted());
    DeviceRequest request = requireNonNull(claim.spec().request(share.request()));
    ClaimWriter.config(
        out,
        claim.config().stream()
            .filter(
                each ->
                    each.opaque().driver().equals(share.driver())
                        && request.amongst(each.requests()))
            .toList());
    Bindings.write(out, share.bindingConditions());
    out.writeStringProperty(
        "metadataPath",
        METADATA_ROOT
            + "resourceclaims/"
            + claim.name()
            + "/"
            + request.parent()
            + "/"
            + share.driver()
            + "-metadata.json");
    metadata(out, assignments.devices(), claim, share);
  }

  /** The file of the share's request and driver, so it lists that request's other devices too. */
  private static void metadata(
      JsonGenerator out, Map<String, DeviceIndex.Published> devices, Claim claim, Share share) {
    List<Share> listed =
        claim.shares().stream()
            .filter(
                each ->
                    each.request().equals(share.request()) && each.driver().equals(share.driver()))
            .toList();
    // The newest position that the content depends on, so it rises with every rewrite.
    long generation =
        listed.stream().anyMatch(each -> claim.statusOf(each).networkData() != null)
            ? claim.version()
            : claim.grant();
    for (Share each : listed) {
      DeviceIndex.Published published = devices.get(each.id());
      generation = published == null ? generation : Math.max(generation, published.sliceVersion());
    }
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("apiVersion", "metadata.resource.k8s.io/v1alpha1");
    out.writeStringProperty("kind", "DeviceMetadata");
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("name", claim.name());
    out.writeStringProperty("namespace", claim.namespace());
    out.writeStringProperty("uid", claim.uid());
    out.writeNumberProperty("generation", generation);
    out.writeEndObject();
    Output.objects(
        out,
        "requests",
        List.of(share.request()),
        request -> {
          out.writeStringProperty("name", request);
          Output.objects(
              out,
              "devices",
              listed,
              each -> device(out, each, devices.get(each.id()), claim.statusOf(each)));
        });
    out.writeEndObject();
  }

  private static void device(
      JsonGenerator out,
      Share share,
      DeviceIndex.@Nullable Published published,
      DeviceStatus status) {
    out.writeStringProperty("driver", share.driver());
    out.writeStringProperty("pool", share.pool());
    out.writeStringProperty("name", share.device());
    if (published != null) {
      InventoryWriter.attributes(out, published.device());
    }
    LifeWriter.network(out, status.networkData());
  }
}
