package dev.shareledger.manifests.pod;

import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a Pod's {@code status} as its node's report, and drops what decides nothing. */
final class ReportReader {
  static final String IN_PROGRESS = "PodResizeInProgress";
  static final String PENDING = "PodResizePending";
  static final String UNKNOWN = "Unknown";

  static final Set<String> FIELDS =
      Set.of(
          "observedGeneration",
          "phase",
          "conditions",
          "containerStatuses",
          "initContainerStatuses",
          "resources",
          "allocatedResources",
          "ephemeralContainerStatuses",
          "message",
          "reason",
          "nominatedNodeName",
          "hostIP",
          "hostIPs",
          "podIP",
          "podIPs",
          "startTime",
          "qosClass",
          "resize",
          "resourceClaimStatuses",
          "extendedResourceClaimStatus",
          "nodeAllocatableResourceClaimStatuses",
          "ledger");

  private static final int MAX_CONDITIONS = 64;
  // Far beyond any real count, and low enough that sums over a pod cannot overflow.
  private static final long MAX_COUNT = Integer.MAX_VALUE;
  private static final List<Object> PHASES =
      Stream.<Object>concat(Stream.of(Phase.values()), Stream.of(UNKNOWN)).toList();
  private static final Shape CONTAINER =
      Shape.of("name", "resources", "ready", "restartCount", "lastState")
          .with("workingSet", "cpuThrottledSeconds", "oomKills")
          .with("state", "started", "image", "imageID", "containerID", "user", "stopSignal")
          .with("allocatedResources", "allocatedResourcesStatus", "volumeMounts");

  private ReportReader() {}

  static PodReport read(Field status) {
    Field conditions = status.get("conditions");
    Boolean inProgress = conditions.isPresent() ? Boolean.FALSE : null;
    String error = null;
    for (Field condition : conditions.objects(MAX_CONDITIONS)) {
      String type = condition.get("type").requiredText();
      if ((IN_PROGRESS.equals(type) || PENDING.equals(type))
          && "True"
              .equals(
                  Choices.required(condition.get("status"), List.of("True", "False", UNKNOWN)))) {
        inProgress = true;
        if (IN_PROGRESS.equals(type) && "Error".equals(condition.get("reason").text())) {
          error = Excerpt.sentence(condition.get("message").nonEmptyText());
        }
      }
    }
    return new PodReport(
        status.get("observedGeneration").integer(0, Long.MAX_VALUE),
        phase(status.get("phase")),
        containers(status),
        Sizings.readOfPod(status.get("resources")),
        inProgress,
        error);
  }

  /** Null if it is absent or {@code Unknown}, which says nothing. */
  static @Nullable Phase phase(Field field) {
    return Choices.optional(field, PHASES) instanceof Phase phase ? phase : null;
  }

  private static Map<String, PodReport.Status> containers(Field status) {
    Map<String, PodReport.Status> containers = new HashMap<>();
    Set<String> names = new HashSet<>();
    for (String list : List.of("initContainerStatuses", "containerStatuses")) {
      // Either list may hold all of a pod's containers.
      for (Field each : status.get(list).objects(2 * Sizings.MAX_CONTAINERS)) {
        containers.put(
            NameForm.DNS_LABEL.unique(CONTAINER.check(each).get("name"), names, "container"),
            container(each));
      }
    }
    return containers;
  }

  private static PodReport.Status container(Field status) {
    Field resources = Sizings.WITH_CLAIMS.check(status.get("resources"));
    Field ready = status.get("ready");
    return new PodReport.Status(
        resources.isPresent() ? Sizings.read(resources) : null,
        ready.isPresent() ? ready.isTrue() : null,
        status.get("restartCount").integer(0, MAX_COUNT),
        status.get("oomKills").integer(0, MAX_COUNT),
        "OOMKilled".equals(status.get("lastState").get("terminated").get("reason").text()),
        status.get("workingSet").amount(),
        status.get("cpuThrottledSeconds").amount());
  }
}
