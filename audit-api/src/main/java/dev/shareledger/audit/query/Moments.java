package dev.shareledger.audit.query;

import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.web.http.Anchor;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The times that a query names. Both {@code from} and {@code to} include their instant. */
public record Moments(
    @Nullable Instant from, @Nullable Instant to, @Nullable Instant at, @Nullable Long atPosition) {
  /**
   * The same as positions, where -1 is before the first event.
   *
   * @param first the first event at or after {@code from}
   * @param start the last event at or before {@code from}
   * @param last the last event at or before {@code to}
   */
  public record Window(long first, long start, long last, @Nullable Long at) {
    /** How far a view must have come to know the moments that were named. */
    long needs() {
      return at != null ? at : last == Long.MAX_VALUE ? start : last;
    }
  }

  static Moments of(Query query) {
    Moments moments =
        new Moments(
            query.time("from"),
            query.time("to"),
            query.time("at"),
            query.number("atPosition", 0, Long.MAX_VALUE));
    if (moments.at != null && moments.atPosition != null) {
      throw Problem.invalid("atPosition", "cannot be given together with at");
    }
    if ((moments.at != null || moments.atPosition != null)
        && (moments.from != null || moments.to != null)) {
      throw Problem.invalid(
          moments.at != null ? "at" : "atPosition",
          "names one moment, so it cannot be given with from or to");
    }
    if (moments.from != null && moments.to != null && moments.to.isBefore(moments.from)) {
      throw Problem.invalid("to", moments.to + " is before from, " + moments.from);
    }
    return moments;
  }

  /** Later pages of a list end where its first did, however the log has grown. */
  Window resolve(EventLog log, ClusterHead head, Anchor anchor) {
    if (atPosition != null && atPosition > head.position()) {
      throw Problem.invalid(
          "atPosition", atPosition + " is past the newest event, " + head.position());
    }
    long newest = to == null && at == null ? head.position() : anchor.logSize(head.size()) - 1;
    long last = to == null ? Long.MAX_VALUE : Math.min(newest, lastAt(log, head, to));
    return new Window(
        from == null ? 0 : log.countBefore(head.id(), from, head.size()),
        from == null ? -1 : lastAt(log, head, from),
        last,
        at == null ? atPosition : Long.valueOf(Math.min(newest, lastAt(log, head, at))));
  }

  private static long lastAt(EventLog log, ClusterHead head, Instant time) {
    return log.countBefore(head.id(), time.plusNanos(1), head.size()) - 1;
  }
}
