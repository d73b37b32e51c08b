package dev.shareledger.manifests.pod;

import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.manifests.schema.Output;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a pod's {@code status.conditions}. */
final class PodConditions {
  private record Condition(
      String type,
      boolean holds,
      @Nullable String reason,
      @Nullable String message,
      @Nullable Instant since,
      long generation) {}

  private PodConditions() {}

  static void write(JsonGenerator out, PodView view) {
    List<Condition> conditions = new ArrayList<>(List.of(scheduled(view)));
    // A mirror does not follow readiness.
    if (view.pod().observed() == null) {
      conditions.add(ready(view));
    }
    Sizing.Pending pending = view.pod().sizing().pending();
    if (pending != null) {
      conditions.add(
          new Condition(
              ReportReader.PENDING,
              true,
              pending.reason(),
              pending.message(),
              pending.since(),
              pending.generation()));
    }
    Sizing.Progress progress = view.pod().sizing().progress();
    if (progress != null) {
      conditions.add(
          new Condition(
              ReportReader.IN_PROGRESS,
              true,
              progress.message() == null ? null : "Error",
              progress.message(),
              progress.since(),
              progress.generation()));
    }
    Pod.Deletion deletion = view.pod().deletion();
    if (deletion != null && deletion.by() != null) {
      conditions.add(
          new Condition(
              "DisruptionTarget",
              true,
              "PreemptionByScheduler",
              deletion.detail(),
              deletion.at(),
              view.pod().generation()));
    }
    Output.objects(
        out,
        "conditions",
        conditions,
        each -> {
          out.writeStringProperty("type", each.type());
          out.writeStringProperty("status", each.holds() ? "True" : "False");
          Output.textUnlessNull(out, "reason", each.reason());
          Output.textUnlessNull(out, "message", each.message());
          Output.textUnlessNull(
              out,
              "lastTransitionTime",
              each.since() == null ? null : Output.timestamp(each.since()));
          out.writeNumberProperty("observedGeneration", each.generation());
        });
  }

  private static Condition scheduled(PodView view) {
    Pod pod = view.pod();
    Berth berth = pod.berth();
    if (berth != null) {
      return new Condition("PodScheduled", true, null, null, berth.at(), pod.generation());
    }
    return new Condition(
        "PodScheduled",
        false,
        "Unschedulable",
        view.why() == null ? null : view.why().refusal().message(),
        pod.createdAt(),
        pod.generation());
  }

  private static Condition ready(PodView view) {
    boolean ready = view.ready();
    return new Condition(
        "Ready", ready, ready ? null : whyNotReady(view), null, null, view.pod().generation());
  }

  private static String whyNotReady(PodView view) {
    Pod pod = view.pod();
    if (pod.phase().finished()) {
      return pod.phase() == Phase.SUCCEEDED ? "PodCompleted" : "PodFailed";
    } else if (pod.berth() == null) {
      return "NotScheduled";
    } else if (view.nodeLost()) {
      return "NodeLost";
    } else if (pod.deletion() != null) {
      return "Terminating";
    }
    return pod.containersReady() ? "SharesNotEnforced" : "ContainersNotReady";
  }
}
