package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the final check of a volume against its node's limit, and hears how attaching went. */
final class AttachDecider {
  private static final int MAX_ATTACHMENTS = 1_000_000;
  // One for the volume that has proved its slot, and one more, so that the room doubles with each
  // wave.
  private static final int RECOVERY_STEP = 2;

  private final Script script;
  private final ClusterState state;
  private final VolumeLimit limit;
  private final Map<String, Attachment> attached;

  AttachDecider(Script script, VolumeLimit limit) {
    this.script = script;
    this.state = script.state();
    this.limit = limit;
    this.attached = state.volumes().attachmentsOf(limit);
  }

  Outcome decide(VolumeCommand.OfDriver command) {
    if (command instanceof VolumeCommand.Attach attach) {
      Attachment existing = find(attach.volume());
      return existing == null
          ? attach(attach.volume())
          : new Outcome.AttachmentStands(attach.volume(), existing, limit, false);
    } else if (command instanceof VolumeCommand.ReportAttachment report) {
      Attachment existing = find(report.volume());
      return existing == null
          ? new Outcome.AttachmentStands(report.volume(), null, limit, false)
          : hear(existing, report);
    }
    String volume = ((VolumeCommand.Detach) command).volume();
    Attachment existing = find(volume);
    return existing == null
        ? new Outcome.AttachmentStands(volume, null, limit, false)
        : record(
            new AttachmentChanged(
                AttachmentChanged.Step.DETACHED, existing, limit, null, null, null));
  }

  private @Nullable VolumeId sourceOf(String volume) {
    PersistentVolume found =
        state.inventory().find(Kind.PERSISTENT_VOLUME, volume, PersistentVolume.class);
    return found == null ? null : found.source();
  }

  private String handleOf(String volume) {
    VolumeId source = sourceOf(volume);
    return source != null && source.driver().equals(limit.driver()) ? source.handle() : volume;
  }

  /**
   * By the name that it was attached under too, since its PersistentVolume may have come or gone
   * since.
   */
  private @Nullable Attachment find(String volume) {
    return attached.values().stream()
        .filter(each -> each.volume().equals(volume))
        .findFirst()
        .orElseGet(() -> attached.get(handleOf(volume)));
  }

  private Outcome attach(String volume) {
    Attachment attachment =
        new Attachment(limit.node(), limit.driver(), volume, handleOf(volume), script.now(), false);
    Refusal refusal = refusal(volume);
    if (refusal == null) {
      return record(
          new AttachmentChanged(
              AttachmentChanged.Step.GRANTED, attachment, limit, null, null, null));
    }
    script.record(
        new AttachmentChanged(
            AttachmentChanged.Step.REFUSED, attachment, limit, null, null, refusal));
    return new Outcome.Refused(refusal);
  }

  private @Nullable Refusal refusal(String volume) {
    Long allowed = limit.allowed();
    if (allowed != null && attached.size() >= allowed) {
      String why =
          switch (limit.state()) {
            case CURRENT -> "its limit is " + allowed + ".";
            case EXPIRED ->
                "its limit has expired. It takes no new volume until the driver reports again.";
            case EXHAUSTED ->
                "an attach has failed there for capacity. It is held to "
                    + allowed
                    + " until the driver reports again.";
            case RECOVERING -> "it is held to " + allowed + " until an attachment is confirmed.";
          };
      return Refusal.of(
          Reason.VOLUME_LIMIT_REACHED,
          "Volume "
              + volume
              + " cannot be attached. Node "
              + limit.node()
              + " has "
              + attached.size()
              + " of "
              + limit.driver()
              + ", and "
              + why);
    } else if (attached.size() >= VolumeLimit.MAX_COUNT
        || state.volumes().attached() >= MAX_ATTACHMENTS) {
      return Refusal.of(
          Reason.LIMIT_EXCEEDED,
          "A node has at most "
              + VolumeLimit.MAX_COUNT
              + " attachments of a driver, and a cluster "
              + MAX_ATTACHMENTS
              + ".");
    }
    // No namespace has an empty name, so this is the freeze of the whole cluster.
    return FreezeDecider.refusal(state, "");
  }

  private Outcome hear(Attachment attachment, VolumeCommand.ReportAttachment report) {
    if (attachment.confirmed()) {
      // A failure is then a late word on an earlier try. Only detaching frees the slot.
      return new Outcome.AttachmentStands(report.volume(), attachment, limit, false);
    }
    VolumeLimit after =
        limit.edit(
            next -> {
              if (report.failure() == Attachment.Failure.CAPACITY) {
                exhaust(next);
              } else if (report.failure() == null && next.state == VolumeLimit.State.RECOVERING) {
                next.raise(RECOVERY_STEP);
                next.errors = next.failedAt == null ? 0 : next.errors;
              }
            });
    return record(
        report.failure() == null
            ? new AttachmentChanged(
                AttachmentChanged.Step.CONFIRMED, attachment.asConfirmed(), after, null, null, null)
            : new AttachmentChanged(
                AttachmentChanged.Step.FAILED,
                attachment,
                after,
                report.failure(),
                report.message(),
                null));
  }

  private void exhaust(VolumeLimit.Editor next) {
    // Attaches that were under way together are one error.
    if (next.state != VolumeLimit.State.EXHAUSTED) {
      next.errors++;
      next.failedAt = script.now();
    }
    if (next.state != VolumeLimit.State.EXPIRED) {
      next.state = VolumeLimit.State.EXHAUSTED;
      next.ceiling =
          Math.min(attached.size() - 1L, requireNonNullElse(next.ceiling, Long.MAX_VALUE));
      // Its count has been disproved, so its probation begins again.
      next.since = script.now();
    }
  }

  private Outcome record(AttachmentChanged event) {
    Attachment attachment = event.attachment();
    Set<String> handles = new HashSet<>(attached.keySet());
    if (event.holds()) {
      handles.add(attachment.handle());
    } else {
      handles.remove(attachment.handle());
    }
    VolumeLimit after = LimitUpkeep.counted(state, event.limit(), handles);
    script.record(
        new AttachmentChanged(
            event.step(), attachment, after, event.failure(), event.message(), null));
    return new Outcome.AttachmentStands(
        attachment.volume(), event.holds() ? attachment : null, after, true);
  }
}
