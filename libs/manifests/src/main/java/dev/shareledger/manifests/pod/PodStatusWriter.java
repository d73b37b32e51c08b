package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Qos;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.manifests.schema.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the properties that Kubernetes defines for a pod's {@code status}. */
final class PodStatusWriter {
  /** The shares that a container has under one name. */
  private record Devices(String name, Claim claim, @Nullable String request) {
    List<Share> shares() {
      return claim.held().stream()
          .filter(
              share ->
                  request == null
                      || share.request().equals(request)
                      || share.request().startsWith(request + "/"))
          .toList();
    }
  }

  private PodStatusWriter() {}

  static void write(JsonGenerator out, PodView view) {
    Pod pod = view.pod();
    out.writeStringProperty(
        "phase", view.nodeLost() && pod.occupies() ? ReportReader.UNKNOWN : pod.phase().toString());
    out.writeStringProperty("qosClass", Qos.of(pod.desired()).toString());
    out.writeNumberProperty("observedGeneration", pod.observedGeneration());
    PodConditions.write(out, view);
    Berth berth = pod.berth();
    if (berth == null) {
      Nomination nomination = pod.nominated();
      Output.textUnlessNull(
          out, "nominatedNodeName", nomination == null ? null : nomination.node());
      return;
    }
    Consumer<Container> container = each -> container(out, view, berth, each);
    Output.objectsUnlessEmpty(
        out, "initContainerStatuses", PodSpecWriter.containers(pod.spec(), true), container);
    Output.objects(
        out, "containerStatuses", PodSpecWriter.containers(pod.spec(), false), container);
    Resources allocated = pod.allocated().pod();
    if (allocated != null) {
      Output.map(out, "allocatedResources", allocated.requests());
    }
    Sizings.write(out, pod.actual().pod());
    claims(out, pod.spec(), berth);
  }

  private static void container(JsonGenerator out, PodView view, Berth berth, Container container) {
    Pod pod = view.pod();
    String name = container.name();
    out.writeStringProperty("name", name);
    out.writeBooleanProperty("ready", pod.vitalsOf(name).ready());
    out.writeNumberProperty("restartCount", pod.vitalsOf(name).restartCount());
    Output.map(out, "allocatedResources", pod.allocated().of(name).requests());
    Sizings.write(out, pod.actual().of(name));
    Output.objectsUnlessEmpty(
        out,
        "allocatedResourcesStatus",
        devicesOf(view, berth, container),
        devices -> {
          out.writeStringProperty("name", devices.name());
          Output.objects(
              out, "resources", devices.shares(), share -> health(out, devices.claim(), share));
        });
  }

  private static List<Devices> devicesOf(PodView view, Berth berth, Container container) {
    List<Devices> devices = new ArrayList<>();
    for (Container.ClaimUse use : container.claims()) {
      String name = "claim:" + use.name() + (use.request() == null ? "" : "/" + use.request());
      claimAt(view, berth, use.name())
          .ifPresent(claim -> devices.add(new Devices(name, claim, use.request())));
    }
    for (Berth.Extended each : berth.extended()) {
      if (each.containerName().equals(container.name())) {
        claimAt(view, berth, null)
            .ifPresent(
                claim -> devices.add(new Devices(each.resourceName(), claim, each.requestName())));
      }
    }
    return devices;
  }

  private static Optional<Claim> claimAt(PodView view, Berth berth, @Nullable String entry) {
    return berth.claims().stream()
        .filter(use -> Objects.equals(use.entry(), entry))
        .flatMap(use -> view.claims().stream().filter(claim -> claim.uid().equals(use.uid())))
        .findFirst();
  }

  private static void health(JsonGenerator out, Claim claim, Share share) {
    DeviceStatus status = LifeWriter.current(claim.lifeOf(share), claim.statusOf(share));
    out.writeStringProperty(
        "resourceID", share.driver() + "/" + share.pool() + "/" + share.device());
    out.writeStringProperty(
        "health", requireNonNullElse(status.health(), DeviceStatus.Health.UNKNOWN).toString());
    Output.textUnlessNull(out, "message", status.healthMessage());
  }

  private static void claims(JsonGenerator out, PodSpec spec, Berth berth) {
    List<Berth.Use> fromTemplates =
        berth.claims().stream()
            .filter(
                use ->
                    spec.claims().stream()
                        .anyMatch(
                            entry ->
                                entry.templateName() != null && entry.name().equals(use.entry())))
            .toList();
    Output.objectsUnlessEmpty(
        out,
        "resourceClaimStatuses",
        fromTemplates,
        use -> {
          Output.textUnlessNull(out, "name", use.entry());
          out.writeStringProperty("resourceClaimName", use.claim());
        });
    berth.claims().stream()
        .filter(use -> use.entry() == null)
        .findFirst()
        .ifPresent(use -> extended(out, use, berth));
    Output.objectsUnlessEmpty(
        out,
        "nodeAllocatableResourceClaimStatuses",
        berth.claims().stream().filter(use -> !use.resources().isEmpty()).toList(),
        use -> {
          out.writeStringProperty("resourceClaimName", use.claim());
          Output.listUnlessEmpty(out, "containers", usersOf(use, spec, berth));
          Output.map(out, "resources", use.resources());
        });
  }

  private static void extended(JsonGenerator out, Berth.Use use, Berth berth) {
    out.writeObjectPropertyStart("extendedResourceClaimStatus");
    out.writeStringProperty("resourceClaimName", use.claim());
    Output.objects(
        out,
        "requestMappings",
        berth.extended(),
        each -> {
          out.writeStringProperty("containerName", each.containerName());
          out.writeStringProperty("resourceName", each.resourceName());
          out.writeStringProperty("requestName", each.requestName());
        });
    out.writeEndObject();
  }

  private static List<String> usersOf(Berth.Use use, PodSpec spec, Berth berth) {
    if (use.entry() == null) {
      return berth.extended().stream().map(Berth.Extended::containerName).distinct().toList();
    }
    return spec.containers().stream()
        .filter(each -> each.claims().stream().anyMatch(its -> its.name().equals(use.entry())))
        .map(Container::name)
        .toList();
  }
}
