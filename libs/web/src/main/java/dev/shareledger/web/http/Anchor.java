package dev.shareledger.web.http;

import dev.shareledger.store.Rows;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a list's first page found: the time, the log's size and the view's position. A cursor
 * carries those that were used, so that {@code 2h ago} or {@code now} means the same on every page,
 * and no page comes from an older view than the first did.
 */
public final class Anchor {
  private static final Pattern IN_CURSOR =
      Pattern.compile("[^.]*\\.([0-9]{1,17})\\.([0-9]{1,18})\\.([0-9]{1,18})");

  // Another replica may have served the first page.
  private static final Duration MAX_CLOCK_SKEW = Duration.ofHours(1);

  // Each is 0 until it is first asked for.
  private long micros;
  private long logSize;
  private long viewSize;

  Anchor(@Nullable String cursor) {
    Matcher carried = IN_CURSOR.matcher(cursor == null ? "" : cursor);
    if (carried.matches()) {
      micros = Long.parseLong(carried.group(1));
      logSize = Long.parseLong(carried.group(2));
      viewSize = Long.parseLong(carried.group(3));
      if (micros > Rows.micros(Instant.now().plus(MAX_CLOCK_SKEW))) {
        throw Problem.invalid(
            "cursor", "is from a first page at " + now() + ", which is still to come");
      }
    }
  }

  /** A cursor without what this class added to it. */
  static String strip(String cursor) {
    return IN_CURSOR.matcher(cursor).matches() ? cursor.substring(0, cursor.indexOf('.')) : cursor;
  }

  /** The time of the first page. */
  public Instant now() {
    if (micros == 0) {
      micros = Rows.micros(Instant.now());
    }
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  /** The log's size at the first page, given its size at present. */
  public long logSize(long present) {
    logSize = logSize == 0 ? present : Math.min(logSize, present);
    return logSize;
  }

  /** How far the view was at the first page, or -1 until that page has read it. */
  public long viewPosition() {
    return viewSize - 1;
  }

  /** Notes the view's position, if this is the first page. */
  public void sawView(long position) {
    if (viewSize == 0) {
      viewSize = position + 1;
    }
  }

  String addTo(String cursor) {
    return micros == 0 && logSize == 0 && viewSize == 0
        ? cursor
        : cursor + "." + micros + "." + logSize + "." + viewSize;
  }
}
