package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.manifests.schema.Output;
import tools.jackson.core.JsonGenerator;

/** Writes a pod's {@code status.ledger.nomination}: the one that stands, or else the last. */
final class NominationWriter {
  private NominationWriter() {}

  /** It names the victims of the pod's own namespace, and those that the view has. */
  static void write(JsonGenerator out, PodView view) {
    Nomination nomination = view.pod().nomination();
    if (nomination == null) {
      return;
    }
    Nomination.Outside outside = nomination.outside();
    out.writeObjectPropertyStart("nomination");
    out.writeStringProperty("node", nomination.node());
    out.writeStringProperty("decisionId", nomination.decisionId());
    out.writeStringProperty("source", outside == null ? "Preemption" : "Outside");
    if (outside != null) {
      out.writeStringProperty("nominator", outside.actor());
      Output.textUnlessNull(out, "reason", outside.reason());
      Output.textUnlessNull(out, "algorithmVersion", outside.algorithmVersion());
    }
    Output.textUnlessNull(out, "since", nomination.at());
    Output.textUnlessNull(out, "until", nomination.until());
    Nomination.Room room = nomination.room();
    if (room != null) {
      Output.map(out, "kept", room.resources());
      Output.listUnlessEmpty(
          out,
          "keptDevices",
          room.devices().stream()
              .map(part -> part.driver() + "/" + part.pool() + "/" + part.device())
              .distinct()
              .toList());
    }
    Output.objectsUnlessEmpty(
        out, "victims", nomination.victims(), victim -> victim(out, victim, view));
    if (nomination.end() != null) {
      out.writePOJOProperty("ended", nomination.end());
    }
    out.writeEndObject();
  }

  private static void victim(JsonGenerator out, Nomination.Victim victim, PodView view) {
    Pod known = view.victims().stream().filter(victim::refersTo).findAny().orElse(null);
    if (known != null || victim.name() != null) {
      out.writeStringProperty("namespace", requireNonNullElse(known, view.pod()).namespace());
      Output.textUnlessNull(out, "name", known == null ? victim.name() : known.name());
    }
    out.writeStringProperty("uid", victim.uid());
    out.writeNumberProperty("placedAt", victim.placedAt());
    out.writeNumberProperty("priority", victim.priority());
    Output.flagIfTrue(out, "violatesBudget", victim.violatesBudget());
  }
}
