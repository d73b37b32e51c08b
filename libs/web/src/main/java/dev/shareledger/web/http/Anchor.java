package dev.shareledger.web.http;

import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When a list's first page was asked for, and how long the log then was. A cursor carries both, so
 * that {@code 2h ago} or {@code now} means the same on every page.
 */
public final class Anchor {
  private static final Pattern IN_CURSOR = Pattern.compile("[^.]*\\.([0-9]{1,17})\\.([0-9]{1,18})");

  private final Instant now;
  private long logSize;
  private boolean used;

  Anchor(@Nullable String cursor) {
    Matcher carried = IN_CURSOR.matcher(cursor == null ? "" : cursor);
    boolean later = carried.matches();
    now =
        later
            ? Instant.EPOCH.plus(Long.parseLong(carried.group(1)), ChronoUnit.MICROS)
            : Instant.now().truncatedTo(ChronoUnit.MICROS);
    logSize = later ? Long.parseLong(carried.group(2)) : 0;
  }

  /** A cursor without what this class added to it. */
  static String strip(String cursor) {
    return IN_CURSOR.matcher(cursor).matches() ? cursor.substring(0, cursor.indexOf('.')) : cursor;
  }

  /** The time of the first page. */
  public Instant now() {
    used = true;
    return now;
  }

  /** The log's size at the first page, given its size at present. */
  public long logSize(long present) {
    used = true;
    logSize = logSize == 0 ? present : Math.min(logSize, present);
    return logSize;
  }

  String addTo(String cursor) {
    long micros = now.getEpochSecond() * 1_000_000 + now.getLong(ChronoField.MICRO_OF_SECOND);
    return used ? cursor + "." + micros + "." + logSize : cursor;
  }
}
