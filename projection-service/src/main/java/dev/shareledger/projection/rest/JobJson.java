package dev.shareledger.projection.rest;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.projection.jobs.Job;
import dev.shareledger.store.view.LiveView;
import tools.jackson.core.JsonGenerator;

/** A job in an answer. */
final class JobJson {
  private JobJson() {}

  static void write(JsonGenerator out, Job job) {
    out.writeStartObject();
    out.writeStringProperty("id", job.id());
    out.writeStringProperty("kind", job.kind().toString());
    out.writeStringProperty("state", job.state().toString());
    out.writeNumberProperty("done", job.done());
    out.writeNumberProperty("total", job.total());
    if (job.kind() == Job.Kind.REPUBLISH) {
      LedgerJson.writeOptional(out, "topic", job.topic());
      out.writeNumberProperty("from", job.from());
      out.writeNumberProperty("to", job.from() + job.total() - 1);
    } else {
      out.writeStringProperty("projection", LiveView.PROJECTION);
    }
    out.writeStringProperty("actor", job.who().actor());
    LedgerJson.writeOptional(out, "onBehalfOf", job.who().onBehalfOf());
    LedgerJson.writeOptional(out, "reason", job.who().reason());
    LedgerJson.writeOptional(out, "reference", job.who().reference());
    LedgerJson.writeOptional(out, "createdAt", job.createdAt());
    LedgerJson.writeOptional(out, "finishedAt", job.finishedAt());
    LedgerJson.writeOptional(out, "error", job.error());
    if (job.errorPosition() != null) {
      out.writeNumberProperty("stuckAt", job.errorPosition());
    }
    if (job.comparison() != null) {
      out.writeName("comparison");
      out.writeRawValue(job.comparison());
    }
    out.writeEndObject();
  }
}
