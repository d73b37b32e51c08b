package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.ClaimQueue;
import dev.shareledger.domain.claim.Line;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the queue has yet to be told: where room may have appeared, and whose earmarks need a look.
 * It only spares work. A state that has just been loaded assumes the worst.
 */
final class Chores {
  private static final int MAX_NODES = 64;
  // Between two costly tries, so that other commands get their turns.
  private static final Duration PAUSE = Duration.ofMillis(20);

  private final ClaimQueue queue;
  private final DeviceIndex index;
  private final Set<String> nodes = new HashSet<>();
  private final Set<List<String>> pools = new HashSet<>();
  private final Set<Line> deferred = new LinkedHashSet<>();
  private boolean anywhere = true;
  private Command.ServeQueue.Review review = Command.ServeQueue.Review.ALL;
  private @Nullable Instant resumeAt;

  Chores(ClaimQueue queue, DeviceIndex index) {
    this.queue = queue;
    this.index = index;
  }

  /** Devices that share counters are in one pool, so room appears by the pool. */
  void freed(DeviceId device) {
    opened(pools, List.of(device.driver(), device.pool()));
  }

  void changed(InventoryObject object) {
    if (object instanceof Node) {
      opened(nodes, object.name());
    } else if (object instanceof ResourceSlice slice && slice.nodeName() != null) {
      opened(nodes, slice.nodeName());
      opened(pools, List.of(slice.driver(), slice.pool().name()));
    } else if (object instanceof ClaimTemplate) {
      return;
    } else {
      anywhere = true;
    }
    review(Command.ServeQueue.Review.ALL);
  }

  boolean hasWaiting(String namespace) {
    return queue.size() > 0 && queue.sizeIn(namespace) > 0;
  }

  void nodeChanged(String node) {
    opened(nodes, node);
    review(Command.ServeQueue.Review.ALL);
  }

  void changedEverywhere() {
    anywhere = true;
    review(Command.ServeQueue.Review.ALL);
  }

  private <T> void opened(Set<T> places, T place) {
    if (queue.size() > 0 && !anywhere) {
      places.add(place);
      anywhere = places.size() > MAX_NODES;
    }
  }

  void review(Command.ServeQueue.Review wanted) {
    review = wanted.compareTo(review) > 0 ? wanted : review;
  }

  /** A try ran out of steps, and is owed one with a budget of its own. */
  void defer(Line line) {
    deferred.add(line);
  }

  @Nullable Command take(Instant now) {
    if (queue.size() == 0) {
      deferred.clear();
      reset();
      return null;
    }
    Instant deadline = queue.nextDeadline();
    if (anywhere
        || !nodes.isEmpty()
        || !pools.isEmpty()
        || review != Command.ServeQueue.Review.NONE
        || (deadline != null && !deadline.isAfter(now))) {
      Command chore = new Command.ServeQueue(openings(), review, null);
      reset();
      return chore;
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

  private @Nullable Set<String> openings() {
    for (List<String> pool : anywhere ? Set.<List<String>>of() : pools) {
      Set<String> reached = index.nodesOf(pool.get(0), pool.get(1));
      if (reached == null || reached.size() > MAX_NODES) {
        return null;
      }
      nodes.addAll(reached);
    }
    return anywhere || nodes.size() > MAX_NODES ? null : Set.copyOf(nodes);
  }

  private void reset() {
    nodes.clear();
    pools.clear();
    anywhere = false;
    review = Command.ServeQueue.Review.NONE;
  }

  @Nullable Instant nextDeadline() {
    Instant deadline = queue.nextDeadline();
    return deferred.isEmpty()
            || resumeAt == null
            || (deadline != null && deadline.isBefore(resumeAt))
        ? deadline
        : resumeAt;
  }
}
