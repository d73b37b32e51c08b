package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.domain.volume.Volumes;
import java.time.Instant;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Applies the events of volumes, and says what their limits ask for by themselves. */
final class VolumeBook {
  private static final int NODES_AT_A_TIME = 128;

  private final ClusterState state;
  private final Volumes volumes = new Volumes();
  private final NavigableSet<String> unreviewed = new TreeSet<>();

  VolumeBook(ClusterState state) {
    this.state = state;
  }

  Volumes volumes() {
    return volumes;
  }

  void restore(ClusterImage.Storage image) {
    image
        .limits()
        .forEach(
            limit -> {
              volumes.set(limit, true);
              unreviewed.add(limit.node());
            });
    image.attachments().forEach(attachment -> volumes.set(attachment, true));
  }

  void apply(VolumeEvent event) {
    VolumeLimit limit = event.limit();
    if (event instanceof AttachmentChanged changed && changed.refusal() != null) {
      return;
    }
    VolumeLimit before = volumes.find(limit.node(), limit.driver());
    boolean forgotten = event.forgetsLimit();
    volumes.set(limit, !forgotten);
    if (event instanceof AttachmentChanged changed) {
      volumes.set(changed.attachment(), changed.holds());
      if (limit.attached() == 0) {
        unreviewed.add(limit.node());
      }
    }
    // A pod whose volume has just been attached no longer needs a slot for it.
    if (before != null
        && (limit.attached() != before.attached()
            || !Objects.equals(limit.allowed(), before.allowed())
            || limit.state() != before.state()
            || forgotten)) {
      state.podChores().openings().node(limit.node());
    }
    if (before == null || !Objects.equals(limit.count(), before.count())) {
      state.podChores().review(state.pods().nominees().on(limit.node()));
    }
  }

  void objectChanged(InventoryObject object) {
    if (object instanceof CsiNode
        || (object instanceof Node
            && (state.inventory().find(Kind.CSI_NODE, object.name()) != null
                || !volumes.on(object.name()).isEmpty()))) {
      unreviewed.add(object.name());
    }
  }

  /** Pods use other volumes there than before. */
  void useChanged(String node) {
    unreviewed.add(node);
  }

  boolean isBehind() {
    return !unreviewed.isEmpty();
  }

  @Nullable Command takeReviews() {
    return unreviewed.isEmpty()
        ? null
        : new VolumeCommand.ReviewLimits(Upkeep.takeFirst(unreviewed, NODES_AT_A_TIME));
  }

  @Nullable Command take(Instant now) {
    if (isBehind()) {
      return takeReviews();
    }
    return Times.hasCome(nextDeadline(), now) ? new VolumeCommand.ExpireLimits() : null;
  }

  @Nullable Instant nextDeadline() {
    Instant oldest = volumes.freshness().first();
    Long seconds = oldest == null ? null : ClusterSettings.volumeLimitSeconds(state.settings());
    return oldest == null || seconds == null ? null : oldest.plusSeconds(seconds);
  }
}
