package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.ClaimQueue;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the queues have yet to be told: where room may have appeared, and whose earmarks need a
 * look. It only spares work. A state that has just been loaded assumes the worst.
 */
final class Chores {
  // Between two costly tries, so that other commands get their turns.
  private static final Duration PAUSE = Duration.ofMillis(20);

  private static final Set<Kind> IRRELEVANT =
      EnumSet.of(
          Kind.CLAIM_TEMPLATE,
          Kind.POD_GROUP,
          Kind.DISRUPTION_BUDGET,
          Kind.CSI_NODE,
          Kind.CSI_DRIVER,
          Kind.STORAGE_CLASS,
          Kind.PERSISTENT_VOLUME,
          Kind.VOLUME_CLAIM);

  private final ClaimQueue queue;
  private final PodChores pods;
  private final Openings openings;
  private final Set<Line> deferred = new LinkedHashSet<>();
  private Command.ServeQueue.Review review = Command.ServeQueue.Review.ALL;
  private @Nullable Instant resumeAt;

  Chores(ClaimQueue queue, DeviceIndex index, PodChores pods) {
    this.queue = queue;
    this.pods = pods;
    this.openings = new Openings(index, () -> queue.size() > 0);
  }

  void freed(DeviceId device) {
    openings.pool(device.driver(), device.pool());
    pods.openings().pool(device.driver(), device.pool());
  }

  void changed(InventoryObject object) {
    pods.changed(object);
    if (!IRRELEVANT.contains(object.kind())) {
      openings.object(object);
      review(Command.ServeQueue.Review.ALL);
    }
  }

  /** A namespace that has quotas is charged less. What waits for quota may fit on any node. */
  void refunded(String namespace) {
    pods.eased(namespace);
    if (queue.size() > 0 && queue.sizeIn(namespace) > 0) {
      openings.everywhere();
      review(Command.ServeQueue.Review.ALL);
    }
  }

  void nodeChanged(String node) {
    openings.node(node);
    pods.nodeChanged(node);
    review(Command.ServeQueue.Review.ALL);
  }

  void changedEverywhere() {
    openings.everywhere();
    pods.changedEverywhere();
    review(Command.ServeQueue.Review.ALL);
  }

  void review(Command.ServeQueue.Review wanted) {
    review = wanted.compareTo(review) > 0 ? wanted : review;
  }

  /** A try ran out of steps, and is owed one with a budget of its own. */
  void defer(Line line) {
    deferred.add(line);
  }

  @Nullable Command take(Instant now) {
    Command.ServeQueue.Review wanted = review;
    review = Command.ServeQueue.Review.NONE;
    if (queue.size() == 0) {
      deferred.clear();
      openings.clear();
      return null;
    }
    if (!openings.isEmpty()
        || wanted != Command.ServeQueue.Review.NONE
        || Times.hasCome(queue.nextDeadline(), now)) {
      return new Command.ServeQueue(openings.take(), wanted, null);
    }
    return takeDeferred(now);
  }

  private @Nullable Command takeDeferred(Instant now) {
    deferred.removeIf(line -> line.first() == null);
    if (deferred.isEmpty()) {
      return null;
    }
    if (resumeAt == null) {
      resumeAt = now.plus(PAUSE);
    }
    if (resumeAt.isAfter(now)) {
      return null;
    }
    resumeAt = null;
    Line line = deferred.iterator().next();
    deferred.remove(line);
    return new Command.ServeQueue(
        Set.of(),
        Command.ServeQueue.Review.NONE,
        requireNonNull(line.first()).requireTicket().position());
  }

  @Nullable Instant nextDeadline() {
    return Times.earlier(queue.nextDeadline(), deferred.isEmpty() ? null : resumeAt);
  }
}
