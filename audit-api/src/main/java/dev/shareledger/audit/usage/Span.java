package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * A report's window, and the events that decide it.
 *
 * @param low the last event at or before {@code from}, or -1
 * @param high the last event that counts
 */
record Span(Instant from, Instant to, long low, long high) {
  /** The form of {@link #pin}. */
  static final String PIN = "[0-9]{1,18} [0-9]{4}-[0-9-]{5}T[0-9:.]{8,18}Z";

  private static final long MAX_EVENTS = 2_000_000;

  /**
   * The window that a query names, as far as the view knows it.
   *
   * @param pin from the report's first page, or null
   */
  static Span of(Reading reading, Query query, @Nullable String pin) {
    int cluster = reading.view().cluster().id();
    Instant now = query.anchor().now();
    Instant from = query.time("from");

    long high = reading.last();
    Instant to = earlier(now, requireNonNullElse(query.time("to"), now));
    if (pin != null) {
      high = Math.min(high, Long.parseLong(pin.substring(0, pin.indexOf(' '))));
      to = earlier(to, timeIn(pin));
    } else if (high < reading.view().cluster().position()) {
      to = earlier(to, reading.log().timeOf(cluster, high + 1));
    }
    long low = reading.window().start();
    if (pin != null && high < low) {
      throw foreignCursor();
    }
    if (high - low > MAX_EVENTS) {
      throw Problem.invalid(
          "from",
          "leaves "
              + (high - low)
              + " events in the window; the limit is "
              + MAX_EVENTS
              + ". Ask for shorter windows, which add up.");
    }
    return new Span(
        earlier(to, from != null ? from : reading.log().timeOf(cluster, 0)), to, low, high);
  }

  private static Instant timeIn(String pin) {
    try {
      return Instant.parse(pin.substring(pin.indexOf(' ') + 1));
    } catch (DateTimeParseException e) {
      throw foreignCursor();
    }
  }

  private static Problem foreignCursor() {
    return Problem.invalid("cursor", "is not the \"next\" of a page of this list");
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  /** What a cursor must carry for later pages to have the same window. */
  String pin() {
    return high + " " + to;
  }
}
