package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.KubeStamps;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.ResourceLists;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads all that a mirror keeps of a pod. */
public final class PodSightings {
  private static final int MAX_CONDITIONS = 64;

  private final Field metadata;
  private final Field status;

  private PodSightings(Field root) {
    metadata = root.get("metadata");
    status = root.get("status");
  }

  /** Meaningful only if there was no fault. The UID is for a pod that has none. */
  public static Observation.OfPod read(Field root, String apiVersion, String uid, Faults faults) {
    PodManifest read = new PodReader(root, apiVersion).observed();
    PodDraft pod = read.pod();
    PodSightings sightings = new PodSightings(root);
    // What kept it waiting no longer matters once it is bound.
    List<String> unjudged =
        faults.passedOver().stream()
            .filter(field -> pod.spec().nodeName() == null || field.equals(Sighting.ANTI_AFFINITY))
            .toList();
    return new Observation.OfPod(
        new PodDraft(
            pod.namespace(),
            pod.name(),
            requireNonNullElse(pod.uid(), uid),
            pod.labels(),
            pod.spec(),
            pod.sizes()),
        new Sighting(read.claimNames(), read.extendedClaim(), read.extended(), unjudged),
        read.phase(),
        KubeStamps.of(sightings.metadata.get("creationTimestamp")),
        KubeStamps.ofCondition(sightings.condition("PodScheduled")),
        sightings
            .status
            .get("nominatedNodeName")
            .tolerance()
            .read(NameForm.DNS_SUBDOMAIN::optional)
            .orElse(null),
        sightings.deletion(),
        sightings.resize(pod.sizes()));
  }

  private Field condition(String type) {
    return KubeStamps.condition(status, type, MAX_CONDITIONS);
  }

  private static boolean holds(Field condition) {
    return condition.get("status").excerpt().equals("True");
  }

  private Pod.@Nullable Deletion deletion() {
    Instant end = KubeStamps.of(metadata.get("deletionTimestamp"));
    if (end == null) {
      return null;
    }
    long grace =
        metadata
            .get("deletionGracePeriodSeconds")
            .tolerance()
            .read(seconds -> seconds.integer(0, Integer.MAX_VALUE))
            .orElse(0L);
    Field disruption = condition("DisruptionTarget");
    String reason = holds(disruption) ? disruption.get("reason").excerpt() : "";
    // The timestamp is the end of the grace period.
    return new Pod.Deletion(
        reason.equals("PreemptionByScheduler") ? "Preempted" : "Deleted",
        reason.isEmpty() ? null : reason,
        end.minusSeconds(grace),
        grace,
        false,
        null);
  }

  private Observation.ResizeStatus resize(Sizes desired) {
    Field pending = condition(ReportReader.PENDING);
    Field said = holds(pending) ? pending : condition(ReportReader.IN_PROGRESS);
    // Before 1.33 it was one field, and no condition.
    String word =
        holds(pending)
            ? pending.get("reason").excerpt()
            : holds(said) ? "InProgress" : status.get("resize").excerpt();
    Observation.ResizeStatus.Verdict verdict =
        switch (word) {
          case "Infeasible" -> Observation.ResizeStatus.Verdict.INFEASIBLE;
          case "Deferred" -> Observation.ResizeStatus.Verdict.DEFERRED;
          case "InProgress" -> Observation.ResizeStatus.Verdict.IN_PROGRESS;
          default -> holds(pending) ? Observation.ResizeStatus.Verdict.DEFERRED : null;
        };
    String message = holds(said) ? said.get("message").excerpt() : "";
    long generation = number(metadata.get("generation"));
    return new Observation.ResizeStatus(
        verdict,
        holds(said) ? KubeStamps.ofCondition(said) : null,
        message.isEmpty() ? null : message,
        reported(
            desired,
            each -> each.get("resources").tolerance().read(Sizings::read).orElse(Resources.NONE)),
        reported(
            desired,
            each ->
                new Resources(
                    each.get("allocatedResources")
                        .tolerance()
                        .read(ResourceLists::ofContainer)
                        .orElse(Map.of()),
                    Map.of())),
        generation,
        generation > 0 && number(status.get("observedGeneration")) >= generation);
  }

  private static long number(Field field) {
    return field.tolerance().read(given -> given.integer(0, Integer.MAX_VALUE)).orElse(0L);
  }

  /** Only what can be resized, of the containers that the spec has. */
  private Sizes reported(Sizes desired, Function<Field, Resources> reader) {
    Map<String, Resources> containers = new HashMap<>();
    for (String list : List.of("initContainerStatuses", "containerStatuses")) {
      for (Field each : status.get(list).objects(Sizings.MAX_CONTAINERS)) {
        Resources resizable = resizable(reader.apply(each));
        String name = each.get("name").excerpt();
        if (desired.containers().containsKey(name) && !resizable.equals(Resources.NONE)) {
          containers.put(name, resizable);
        }
      }
    }
    return new Sizes(
        containers,
        desired.pod() == null ? null : resizable(reader.apply(status)).within(desired.pod()));
  }

  private static Resources resizable(Resources all) {
    Map<String, Quantity> compute =
        Map.of(Resources.CPU, Quantity.ZERO, Resources.MEMORY, Quantity.ZERO);
    return all.within(new Resources(compute, compute));
  }
}
