package dev.shareledger.ledger.verify;

import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.ledger.format.RecordedEvent;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's grants that seemed beyond capacity. Its kinds arrive on separate watches, so each is
 * judged again once it has outlasted their skew, as a finding is.
 */
final class Doubts {
  /** Judges a grant against the holdings as they then stand: how it is in excess, or null. */
  record Doubt(long position, Instant at, Supplier<@Nullable String> excess) {}

  private final Queue<Doubt> open = new ArrayDeque<>();
  private @Nullable Feed feed;

  boolean ofMirror() {
    return feed != null;
  }

  void add(Doubt doubt) {
    open.add(doubt);
  }

  /** Takes each event before it is booked, and hands over those whose time had come by then. */
  void pass(RecordedEvent recorded, Consumer<Doubt> ripe) {
    if (recorded.event() instanceof FeedChanged changed) {
      feed = changed.feed();
    }
    Instant horizon = feed == null ? null : feed.horizon(recorded.envelope().stamp().time());
    while (horizon != null && !open.isEmpty() && !open.element().at().isAfter(horizon)) {
      ripe.accept(open.remove());
    }
  }

  /** Those that the log ends too soon to settle. */
  List<Doubt> open() {
    return List.copyOf(open);
  }
}
