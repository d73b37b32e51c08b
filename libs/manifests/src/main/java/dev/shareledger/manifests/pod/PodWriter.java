package dev.shareledger.manifests.pod;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.manifests.schema.Output;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a pod as a v1 Pod. A dry run was never recorded, so it has no resourceVersion. */
public final class PodWriter {
  private PodWriter() {}

  /** Takes a writer of further properties for {@code status.ledger}. */
  public static void write(
      JsonGenerator out, PodView view, boolean dryRun, Consumer<JsonGenerator> moreInLedger) {
    write(out, view, null, dryRun, moreInLedger);
  }

  /** The answer to a resize, which also says whether it fits and what it restarts. */
  public static void write(JsonGenerator out, Outcome.PodResized resized, boolean dryRun) {
    write(out, resized.view(), resized, dryRun, more -> {});
  }

  private static void write(
      JsonGenerator out,
      PodView view,
      Outcome.@Nullable PodResized resized,
      boolean dryRun,
      Consumer<JsonGenerator> moreInLedger) {
    Pod pod = view.pod();
    out.writeStartObject();
    out.writeStringProperty("apiVersion", "v1");
    out.writeStringProperty("kind", PodReader.KIND);
    metadata(out, pod, dryRun);
    PodSpecWriter.write(out, pod);
    out.writeObjectPropertyStart("status");
    PodStatusWriter.write(out, view);
    out.writeObjectPropertyStart("ledger");
    PodLedgerWriter.write(out, pod, resized);
    NominationWriter.write(out, view);
    moreInLedger.accept(out);
    Output.flagIfTrue(out, "dryRun", dryRun);
    out.writeEndObject();
    out.writeEndObject();
    out.writeEndObject();
  }

  /** With nothing but its name and its last nomination. */
  public static void writeNominationOnly(JsonGenerator out, PodView view) {
    out.writeStartObject();
    out.writeStringProperty("apiVersion", "v1");
    out.writeStringProperty("kind", PodReader.KIND);
    out.writeObjectPropertyStart("metadata");
    identity(out, view.pod());
    out.writeEndObject();
    out.writeObjectPropertyStart("status");
    out.writeObjectPropertyStart("ledger");
    NominationWriter.write(out, view);
    out.writeEndObject();
    out.writeEndObject();
    out.writeEndObject();
  }

  private static void metadata(JsonGenerator out, Pod pod, boolean dryRun) {
    out.writeObjectPropertyStart("metadata");
    identity(out, pod);
    out.writeNumberProperty("generation", pod.generation());
    Output.textUnlessNull(out, "resourceVersion", dryRun ? null : pod.version());
    out.writeStringProperty("creationTimestamp", Output.timestamp(pod.createdAt()));
    Pod.Deletion deletion = pod.deletion();
    if (deletion != null) {
      // As in Kubernetes, it is the end of the grace period.
      out.writeStringProperty(
          "deletionTimestamp",
          Output.timestamp(deletion.at().plusSeconds(deletion.graceSeconds())));
      out.writeNumberProperty("deletionGracePeriodSeconds", deletion.graceSeconds());
    }
    Output.mapUnlessEmpty(out, "labels", pod.labels());
    out.writeEndObject();
  }

  private static void identity(JsonGenerator out, Pod pod) {
    out.writeStringProperty("name", pod.name());
    out.writeStringProperty("namespace", pod.namespace());
    out.writeStringProperty("uid", pod.uid());
  }

  /** Writes the properties that tell a node what to do with one of its pods. */
  public static void assignment(JsonGenerator out, Pod pod) {
    identity(out, pod);
    out.writeNumberProperty("generation", pod.assignedGeneration());
    Sizing.Progress progress = pod.sizing().progress();
    if (pod.deletion() != null) {
      out.writeStringProperty("action", "Stop");
      out.writeNumberProperty("gracePeriodSeconds", pod.deletion().graceSeconds());
    } else if (progress != null && progress.stage() != Sizing.Stage.HELD_BACK) {
      out.writeStringProperty("action", "Resize");
      Output.flagIfTrue(out, "drain", !progress.restarts().isEmpty());
      Output.listUnlessEmpty(out, "restart", progress.restarts());
    } else {
      out.writeStringProperty("action", "Run");
    }
    Sizings.write(out, pod.assigned());
    if (pod.berth() != null) {
      Output.listUnlessEmpty(
          out, "claims", pod.berth().claims().stream().map(Berth.Use::claim).distinct().toList());
    }
    PodVolumes.writeAttachable(out, pod.mounts());
  }
}
