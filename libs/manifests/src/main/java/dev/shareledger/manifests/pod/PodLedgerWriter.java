package dev.shareledger.manifests.pod;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.pod.Vitals;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.schema.Output;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the properties of a pod's {@code status.ledger}. */
final class PodLedgerWriter {
  private PodLedgerWriter() {}

  /** Takes the answer to a resize, if this is one. */
  static void write(JsonGenerator out, Pod pod, Outcome.@Nullable PodResized resized) {
    Berth berth = pod.berth();
    out.writeStringProperty("state", stateOf(pod));
    Output.textUnlessNull(
        out,
        "basis",
        pod.observed() != null ? "observed" : berth != null && berth.adopted() ? "adopted" : null);
    Output.textUnlessNull(out, "fixed", pod.spec().fixed());
    Output.flagIfTrue(out, "hasDeadline", pod.spec().hasDeadline());
    Output.map(
        out, "charged", pod.occupies() ? new TreeMap<>(pod.totalAt(pod.charged())) : Map.of());
    Output.objects(
        out, "containers", pod.spec().containers(), each -> container(out, pod, each.name()));
    resize(out, pod.sizing(), resized);
    PodVolumes.writeAttachable(out, pod.mounts());
    Pod.Deletion deletion = pod.deletion();
    if (deletion != null) {
      out.writeStringProperty("cause", deletion.cause());
      Output.textUnlessNull(out, "detail", deletion.detail());
      Output.flagIfTrue(out, "forced", deletion.forced());
      if (deletion.by() != null) {
        out.writePOJOProperty("preemptedBy", deletion.by());
      }
    }
  }

  private static String stateOf(Pod pod) {
    if (pod.phase().finished()) {
      return "Finished";
    } else if (pod.deletion() != null) {
      return "Terminating";
    }
    return pod.berth() == null ? "Waiting" : "Placed";
  }

  private static void container(JsonGenerator out, Pod pod, String name) {
    Vitals vitals = pod.vitalsOf(name);
    out.writeStringProperty("name", name);
    out.writeObjectPropertyStart("effectiveLimits");
    Resources.COMPUTE.forEach(
        resource -> Output.textUnlessNull(out, resource, pod.actual().limitOf(name, resource)));
    out.writeEndObject();
    Output.textUnlessNull(out, "workingSet", vitals.workingSet());
    if (vitals.cpuThrottledSeconds() != null) {
      out.writeName("cpuThrottledSeconds");
      out.writeNumber(vitals.cpuThrottledSeconds().value().toPlainString());
    }
    out.writeNumberProperty("oomKills", vitals.oomKills());
    out.writeNumberProperty("restartCount", vitals.restartCount());
    out.writeNumberProperty("unexpectedRestarts", vitals.unexpectedRestarts());
  }

  private static void resize(
      JsonGenerator out, Sizing sizing, Outcome.@Nullable PodResized resized) {
    if (resized == null && sizing.equals(Sizing.NONE)) {
      return;
    }
    out.writeObjectPropertyStart("resize");
    Sizing.Progress progress = sizing.progress();
    if (resized != null) {
      out.writeBooleanProperty("fits", resized.fits());
      out.writeArrayPropertyStart("restarts");
      resized.restarts().forEach(out::writeString);
      out.writeEndArray();
    } else if (progress != null) {
      Output.listUnlessEmpty(out, "restarts", progress.restarts());
    }
    if (progress != null) {
      Output.textUnlessNull(out, "stage", progress.stage());
      Output.textUnlessNull(out, "until", progress.until());
    }
    if (sizing.pending() != null) {
      Output.textUnlessNull(out, "deferredUntil", sizing.pending().until());
    }
    if (sizing.saved() != null) {
      out.writeObjectPropertyStart("previous");
      Sizings.write(out, sizing.saved());
      out.writeEndObject();
    }
    if (sizing.proposal() != null) {
      proposal(out, sizing.proposal());
    }
    if (sizing.failure() != null) {
      failure(out, sizing.failure());
    }
    Output.flagIfTrue(out, "blocked", sizing.blocked());
    out.writeEndObject();
  }

  private static void proposal(JsonGenerator out, Sizing.Proposal proposal) {
    out.writeObjectPropertyStart("proposal");
    Sizings.write(out, proposal.sizes());
    out.writeStringProperty("requester", proposal.requester());
    out.writeStringProperty("why", proposal.why());
    out.writeNumberProperty("position", proposal.position());
    Output.textUnlessNull(out, "since", proposal.since());
    Output.textUnlessNull(out, "opensAt", proposal.opensAt());
    Output.textUnlessNull(out, "until", proposal.until());
    out.writeEndObject();
  }

  private static void failure(JsonGenerator out, Sizing.Failure failure) {
    out.writeObjectPropertyStart("failure");
    Output.textUnlessNull(out, "reason", failure.fault());
    out.writeStringProperty("message", failure.message());
    out.writeNumberProperty("generation", failure.generation());
    Output.textUnlessNull(out, "at", failure.at());
    Output.mapUnlessEmpty(out, "smaller", failure.smaller());
    Output.listUnlessEmpty(out, "nodes", failure.nodes());
    out.writeEndObject();
  }
}
