package dev.shareledger.audit.stream;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.events.EventPage;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.store.view.LiveView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one stream asks for, and how far it has come. It keeps no events between reads. */
final class Feed {
  private static final int PAGE_EVENTS = 250;
  // An event is stamped a moment before it commits.
  private static final Duration COMMIT_GRACE = Duration.ofSeconds(5);

  private final String cluster;
  private final String origin;
  private final List<List<String>> termGroups;
  // Each time is dropped once it is known as a position.
  private @Nullable Instant from;
  private @Nullable Instant to;
  private boolean begun;
  private long next;
  private long last;

  Feed(
      ClusterHead cluster,
      List<List<String>> termGroups,
      @Nullable Instant from,
      @Nullable Instant to,
      long first,
      long last) {
    this.cluster = cluster.name();
    this.origin = cluster.origin();
    this.termGroups = termGroups;
    this.from = from;
    this.to = to;
    this.next = first;
    this.last = last;
  }

  String cluster() {
    return cluster;
  }

  /** Whether a read could bring anything, now that the view is at a position. */
  boolean isDue(LiveView view, Instant now) {
    return next <= view.position()
        || next > view.cluster().size()
        || !origin.equals(view.cluster().origin())
        || (!begun && from != null && now.isAfter(from))
        || (to != null && now.isAfter(to.plus(COMMIT_GRACE)));
  }

  boolean isFinished() {
    return next > last;
  }

  /** The position to resume after; null while {@code from} is still to come. */
  @Nullable Long id() {
    return from == null || begun ? next - 1 : null;
  }

  /**
   * Offers the next events in turn, until one is declined. That one is offered again next time.
   *
   * @return whether the view may have more
   */
  boolean read(Views views, Predicate<StoredEvent> taker) {
    record Result(EventPage page, long last) {}
    Instant now = Instant.now();
    Result result =
        views.read(
            cluster,
            Moments.Window.NOW,
            whole -> {
              place(whole.log(), whole.view().cluster(), now);
              Reading reading =
                  new Reading(
                      whole.sql(),
                      whole.log(),
                      whole.view(),
                      new Moments.Window(0, -1, last, null));
              return new Result(
                  EventPage.find(reading, termGroups, next, PAGE_EVENTS), reading.last());
            });
    for (StoredEvent event : result.page().events()) {
      if (!taker.test(event)) {
        return true;
      }
      next = event.position() + 1;
    }
    next = Math.max(next, requireNonNullElse(result.page().next(), result.last() + 1));
    return next <= result.last();
  }

  private void place(EventLog log, ClusterHead head, Instant now) {
    if (!origin.equals(head.origin())) {
      throw new OriginChangedException(head.origin());
    }
    if (next > head.size()) {
      throw new DamagedLogException(head.size(), "is missing from the log");
    }
    if (from != null) {
      long first = log.countBefore(head.id(), from, head.size());
      next = Math.max(next, first);
      begun = now.isAfter(from);
      // Until a later event is there, one that was stamped earlier may still commit.
      from = first < head.size() ? null : from;
    }
    if (to != null) {
      long count = log.countBefore(head.id(), to.plusNanos(1), head.size());
      if (count < head.size() || now.isAfter(to.plus(COMMIT_GRACE))) {
        last = Math.min(last, count - 1);
        to = null;
      }
    }
  }
}
