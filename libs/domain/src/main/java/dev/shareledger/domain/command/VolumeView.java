package dev.shareledger.domain.command;

import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A volume limit with all that its status shows, as values that any thread may read.
 *
 * @param used the volumes that are attached, or that pods on the node use
 * @param refreshAt when its driver is to report next; null if it need not
 */
public record VolumeView(
    VolumeLimit limit,
    long used,
    List<Attachment> attachments,
    @Nullable Instant refreshAt,
    @Nullable Instant expiresAt) {
  public VolumeView {
    attachments = List.copyOf(attachments);
  }
}
