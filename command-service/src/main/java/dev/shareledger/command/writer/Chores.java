package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.ledger.format.EventData;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs the commands that a cluster's state asks for by itself. Used on the writer's turn only. */
public final class Chores {
  static final Duration BREAK = Duration.ofMinutes(1);

  /**
   * Outlives a tenure. A chore that fails would fail again after the load, and without a break
   * nobody could withdraw the claim at fault, or use the cluster at all.
   */
  static final class Break {
    private Instant until = Instant.MIN;
  }

  private final Workshop shop;
  private final Break pause;
  private final LiveCluster cluster;
  private final BiConsumer<Command, LiveCluster.Handled> recorder;

  /** Taken from the state, and not run yet. */
  private @Nullable Command next;

  Chores(
      Workshop shop,
      Break pause,
      LiveCluster cluster,
      BiConsumer<Command, LiveCluster.Handled> recorder) {
    this.pause = pause;
    this.shop = shop;
    this.cluster = cluster;
    this.recorder = recorder;
  }

  /**
   * Runs the first chore, and further ones until the turn ends. Returns whether other commands may
   * follow. After an exception the state is unfit for use.
   */
  boolean run(long endNanos) {
    if (isPaused()) {
      return true;
    }
    try {
      return runUntil(endNanos);
    } catch (RuntimeException | Error e) {
      pause.until = shop.now().plus(BREAK);
      shop.metrics().choreFailed();
      throw e;
    }
  }

  /** When to run them again if nothing happens; null for never. */
  @Nullable Instant dueAt() {
    return isPaused() ? pause.until : cluster.state().nextDeadline();
  }

  private boolean isPaused() {
    return shop.now().isBefore(pause.until);
  }

  private boolean runUntil(long endNanos) {
    for (boolean first = true; ; first = false) {
      Command chore = next != null ? next : cluster.state().takeChore(shop.now());
      next = null;
      if (chore == null) {
        return true;
      }
      if (!first && shop.nanoTime() - endNanos >= 0) {
        next = chore;
        return false;
      }
      try {
        handle(chore);
      } catch (EventData.TooLargeException e) {
        // Otherwise that one claim would stop the whole queue.
        handle(dropping(e));
        next = chore;
      }
    }
  }

  /** Whether a turn has ended before the chores did. */
  boolean areBehind() {
    return next != null;
  }

  private void handle(Command chore) {
    recorder.accept(chore, cluster.handle(chore, shop.newContext()));
  }

  private static Command dropping(EventData.TooLargeException cause) {
    if (cause.event() instanceof ShareAllocated grant) {
      return new Command.DropClaim(grant.claim().namespace(), grant.claim().name());
    }
    if (cause.event() instanceof ClaimEarmarked earmark) {
      return new Command.DropClaim(earmark.namespace(), earmark.claim());
    }
    throw new IllegalStateException("a chore cannot be recorded", cause);
  }
}
