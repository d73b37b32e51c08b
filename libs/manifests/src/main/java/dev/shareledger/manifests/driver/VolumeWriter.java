package dev.shareledger.manifests.driver;

import dev.shareledger.domain.command.VolumeView;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.manifests.schema.Output;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** Writes the properties of volume limits and attachments. docs/volumes.md describes them. */
public final class VolumeWriter {
  private VolumeWriter() {}

  public static void write(JsonGenerator out, VolumeView view) {
    write(out, view.limit(), view.attachments());
    out.writeNumberProperty("used", view.used());
    Output.textUnlessNull(out, "refreshAt", view.refreshAt());
    Output.textUnlessNull(out, "expiresAt", view.expiresAt());
  }

  /** What the events alone say of it. */
  public static void write(JsonGenerator out, VolumeLimit limit, List<Attachment> attachments) {
    figures(out, limit);
    Output.numberUnlessNull(out, "count", limit.count());
    out.writeNumberProperty("over", limit.over());
    VolumeLimit.Report report = limit.report();
    if (report != null) {
      out.writeNumberProperty("sequence", report.sequence());
      Output.textUnlessNull(out, "driverVersion", report.driverVersion());
      Output.textUnlessNull(out, "reportedAt", report.at());
    }
    Output.numberUnlessNull(out, "trusted", limit.trusted());
    Output.flagIfTrue(out, "paused", limit.paused());
    Output.numberUnlessNull(out, "withheld", limit.withheld());
    if (limit.rollback() != null) {
      out.writePOJOProperty("rollback", limit.rollback());
    }
    out.writeNumberProperty("errors", limit.errors());
    Output.objects(
        out,
        "attachments",
        attachments,
        attachment -> {
          out.writeStringProperty("volume", attachment.volume());
          out.writeStringProperty("handle", attachment.handle());
          Output.textUnlessNull(out, "since", attachment.since());
          out.writeBooleanProperty("confirmed", attachment.confirmed());
        });
  }

  /** Which limit it is, and how much of it is taken. */
  public static void figures(JsonGenerator out, VolumeLimit limit) {
    out.writeStringProperty("node", limit.node());
    out.writeStringProperty("driver", limit.driver());
    Output.textUnlessNull(out, "state", limit.state());
    Long allowed = limit.allowed();
    Output.numberUnlessNull(out, "limit", allowed);
    out.writeNumberProperty("attached", limit.attached());
    Output.numberUnlessNull(
        out,
        "free",
        allowed == null ? null : Long.valueOf(Math.max(0, allowed - limit.attached())));
  }
}
