package dev.shareledger.audit.query;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.web.http.Anchor;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The times that a query names. Both {@code from} and {@code to} include their instant. */
public record Moments(
    @Nullable Instant from,
    @Nullable Instant to,
    @Nullable Instant at,
    @Nullable Long atPosition,
    @Nullable Long fromPosition,
    @Nullable Long toPosition) {
  /**
   * The same as positions, where -1 is before the first event.
   *
   * @param first the first event at or after {@code from}
   * @param start the last event at or before {@code from}
   * @param last the last event at or before {@code to}
   */
  public record Window(long first, long start, long last, @Nullable Long at) {
    /** Everything, as it stands. */
    public static final Window NOW = new Window(0, -1, Long.MAX_VALUE, null);

    /** How far a view must have come to know the moments that were named. */
    long needs() {
      return at != null ? at : last == Long.MAX_VALUE ? start : last;
    }
  }

  public static Moments of(Query query) {
    Moments moments =
        new Moments(
            query.time("from"),
            query.time("to"),
            query.time("at"),
            query.number("atPosition", 0, Long.MAX_VALUE),
            query.number("fromPosition", 0, Long.MAX_VALUE),
            query.number("toPosition", 0, Long.MAX_VALUE));
    refuseBoth("at", moments.at, moments.atPosition);
    refuseBoth("from", moments.from, moments.fromPosition);
    refuseBoth("to", moments.to, moments.toPosition);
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

  private static void refuseBoth(String name, @Nullable Instant time, @Nullable Long position) {
    if (time != null && position != null) {
      throw Problem.invalid(name + "Position", "cannot be given together with " + name);
    }
  }

  /** Later pages of a list end where its first did, however the log has grown. */
  Window resolve(EventLog log, ClusterHead head, Anchor anchor) {
    requireInLog("atPosition", atPosition, head);
    requireInLog("fromPosition", fromPosition, head);
    requireInLog("toPosition", toPosition, head);
    long size = to == null && at == null ? head.size() : anchor.logSize(head.size());
    long first =
        from == null
            ? requireNonNullElse(fromPosition, 0L)
            : log.countBefore(head.id(), from, size);
    long start =
        from == null ? requireNonNullElse(fromPosition, -1L) : lastAt(log, head, from, size);
    long last =
        to == null ? requireNonNullElse(toPosition, Long.MAX_VALUE) : lastAt(log, head, to, size);
    if (last < start) {
      throw Problem.invalid(
          to == null ? "toPosition" : "to",
          "is at position " + last + ", before the start at " + start);
    }
    return new Window(
        first, start, last, at == null ? atPosition : Long.valueOf(lastAt(log, head, at, size)));
  }

  /** Refuses a position that no event has yet. */
  public static void requireInLog(String name, @Nullable Long position, ClusterHead head) {
    if (position != null && position > head.position()) {
      throw Problem.invalid(name, position + " is past the newest event, " + head.position());
    }
  }

  private static long lastAt(EventLog log, ClusterHead head, Instant time, long size) {
    return log.countBefore(head.id(), time.plusNanos(1), size) - 1;
  }
}
