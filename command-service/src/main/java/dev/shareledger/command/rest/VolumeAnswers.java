package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.VolumeReadings;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.manifests.driver.VolumeWriter;
import dev.shareledger.store.log.Answer;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** The outcomes of commands on volume limits and attachments, as statuses and bodies. */
record VolumeAnswers(boolean dryRun) implements Submission.Wording {
  @Override
  public Answer of(Outcome outcome, long position) {
    if (outcome instanceof Outcome.LimitStands stands) {
      return ok(position, stands.changed(), out -> VolumeWriter.write(out, stands.view()));
    } else if (outcome instanceof Outcome.AttachmentStands stands) {
      Attachment attachment = stands.attachment();
      return ok(
          position,
          stands.changed(),
          out -> {
            out.writeStringProperty("volume", stands.volume());
            out.writeStringProperty(
                "slot",
                attachment == null ? "None" : attachment.confirmed() ? "Confirmed" : "Granted");
            VolumeWriter.figures(out, stands.limit());
          });
    } else if (outcome instanceof Outcome.LimitsSteered steered) {
      return ok(
          position,
          steered.changed() > 0,
          out -> {
            out.writeNumberProperty("matched", steered.matched());
            out.writeNumberProperty("changed", steered.changed());
          });
    }
    return Answers.failure(outcome, position);
  }

  private Answer ok(long position, boolean changed, Consumer<JsonGenerator> properties) {
    return new NodeAnswers(dryRun).ok(position, changed, properties);
  }

  /**
   * Words an answer again from a command's events, of which this is the last. They do not tell how
   * many limits a command left as they were.
   */
  static Answer recalled(VolumeEvent event, int events, long position, ClusterState after) {
    Outcome outcome;
    if (event.refusal() != null) {
      outcome = new Outcome.Refused(event.refusal());
    } else if (event instanceof AttachmentChanged changed) {
      outcome =
          new Outcome.AttachmentStands(
              changed.attachment().volume(),
              changed.holds() ? changed.attachment() : null,
              event.limit(),
              true);
    } else {
      VolumeLimitChanged.Step step = ((VolumeLimitChanged) event).step();
      outcome =
          step == VolumeLimitChanged.Step.REPORTED || step == VolumeLimitChanged.Step.UNREADABLE
              ? new Outcome.LimitStands(VolumeReadings.viewOf(after, event.limit()), true)
              : new Outcome.LimitsSteered(events, events);
    }
    return new VolumeAnswers(false).of(outcome, position);
  }
}
