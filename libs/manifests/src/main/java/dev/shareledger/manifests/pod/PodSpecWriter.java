package dev.shareledger.manifests.pod;

import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.schema.Output;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** Writes a pod's {@code spec}, with its desired sizes. */
final class PodSpecWriter {
  private PodSpecWriter() {}

  static void write(JsonGenerator out, Pod pod) {
    PodSpec spec = pod.spec();
    out.writeObjectPropertyStart("spec");
    Output.textUnlessNull(out, "nodeName", pod.node() == null ? spec.nodeName() : pod.node());
    Consumer<Container> container = each -> container(out, each, pod.desired());
    Output.objectsUnlessEmpty(out, "initContainers", containers(spec, true), container);
    Output.objects(out, "containers", containers(spec, false), container);
    Sizings.write(out, pod.desired().pod());
    Output.mapUnlessEmpty(out, "overhead", spec.overhead());
    PodClaims.write(out, spec.claims());
    PodVolumes.write(out, spec.volumes());
    Affinities.write(out, spec.affinity());
    Output.textUnlessNull(out, "preemptionPolicy", spec.preemptionPolicy());
    Output.textUnlessNull(out, "runtimeClassName", spec.runtimeClassName());
    Output.textUnlessNull(out, "priorityClassName", spec.priorityClassName());
    if (spec.priority() != null) {
      out.writeNumberProperty("priority", spec.rank());
    }
    out.writeStringProperty("restartPolicy", spec.restartPolicy());
    out.writeNumberProperty("terminationGracePeriodSeconds", spec.graceSeconds());
    if (spec.groupName() != null) {
      Output.map(out, "schedulingGroup", Map.of("podGroupName", spec.groupName()));
    }
    out.writeEndObject();
  }

  /** Its init containers and sidecars, or the others. */
  static List<Container> containers(PodSpec spec, boolean init) {
    return spec.containers().stream()
        .filter(each -> (each.role() != Container.Role.APP) == init)
        .toList();
  }

  private static void container(JsonGenerator out, Container container, Sizes sizes) {
    out.writeStringProperty("name", container.name());
    Output.textUnlessNull(
        out, "restartPolicy", container.role() == Container.Role.SIDECAR ? "Always" : null);
    out.writeObjectPropertyStart("resources");
    Sizings.amounts(out, sizes.of(container.name()));
    Output.objectsUnlessEmpty(
        out,
        "claims",
        container.claims(),
        use -> {
          out.writeStringProperty("name", use.name());
          Output.textUnlessNull(out, "request", use.request());
        });
    out.writeEndObject();
    Output.objectsUnlessEmpty(
        out,
        "resizePolicy",
        container.restartsFor(),
        resource -> {
          out.writeStringProperty("resourceName", resource);
          out.writeStringProperty("restartPolicy", ContainerReader.RESTART);
        });
  }
}
