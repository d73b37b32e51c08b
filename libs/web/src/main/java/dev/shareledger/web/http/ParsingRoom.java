package dev.shareledger.web.http;

import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The heap that large bodies may take once they are parsed. A limit on their bytes does not bound
 * that: a few bytes of JSON or YAML can become a hundred.
 */
final class ParsingRoom {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  static final ParsingRoom OF_PROCESS =
      new ParsingRoom(Runtime.getRuntime().maxMemory() / 2, PATIENCE, null);

  /** A part of it, so that tenants cannot keep the inventory from being updated. */
  static final ParsingRoom OF_TENANTS =
      new ParsingRoom(Runtime.getRuntime().maxMemory() / 4, PATIENCE, OF_PROCESS);

  // Every value of either syntax, but the first, stands beside one of these marks.
  private static final String MARKS = ",:[{&\n\r";
  private static final int BYTES_PER_MARK = 100;
  // The body itself, its text, and the strings that are cut from that.
  private static final int COPIES = 4;
  // What the parser's limits let aliases and merges add.
  private static final int COPIES_BY_ALIASES = 150;
  private static final int MAX_BYTES_BY_ALIASES = 64 << 20;
  private static final int UNIT = 1024;

  private final int units;
  private final Duration patience;
  private final @Nullable ParsingRoom within;
  // In order of arrival, so that a flood of middling bodies cannot keep a large one out.
  private final Semaphore free;

  ParsingRoom(long bytes, Duration patience, @Nullable ParsingRoom within) {
    this.units = (int) Math.min(Integer.MAX_VALUE, bytes / UNIT);
    this.patience = patience;
    this.within = within;
    this.free = new Semaphore(units, true);
  }

  /** Waits for the bodies ahead of it, and returns what gives the room back. */
  Runnable reserve(byte[] body) {
    long needed = estimate(body) / UNIT;
    if (needed > units) {
      throw Problem.tooLarge(
          "The body has too many values for this service's heap: reading it may take %d MiB, and %d MiB are set aside for that. Send it in parts."
              .formatted(needed / UNIT, units / UNIT));
    }
    take((int) needed);
    return () -> giveBack((int) needed);
  }

  private void take(int needed) {
    try {
      if (!free.tryAcquire(needed, patience.toMillis(), TimeUnit.MILLISECONDS)) {
        throw Bodies.tooMany();
      }
      if (within != null) {
        takeWithin(within, needed);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Bodies.tooMany();
    }
  }

  private void takeWithin(ParsingRoom larger, int needed) {
    try {
      larger.take(needed);
    } catch (Problem full) {
      free.release(needed);
      throw full;
    }
  }

  private void giveBack(int taken) {
    if (within != null) {
      within.giveBack(taken);
    }
    free.release(taken);
  }

  private static long estimate(byte[] body) {
    long marks = 0;
    boolean anchors = false;
    boolean stars = false;
    byte before = 0;
    for (byte next : body) {
      if (isMark(before, next)) {
        marks++;
      }
      anchors |= next == '&';
      stars |= next == '*';
      // UTF-16 has a zero between the two.
      before = next == 0 ? before : next;
    }
    long aliased =
        anchors && stars
            ? Math.min(MAX_BYTES_BY_ALIASES, (long) body.length * COPIES_BY_ALIASES)
            : 0;
    return marks * BYTES_PER_MARK + (long) body.length * COPIES + aliased;
  }

  /** A YAML item or key may also begin with a hyphen or a question mark, and a space. */
  private static boolean isMark(byte before, byte next) {
    return next == ' '
        ? before == '-' || before == '?'
        : MARKS.indexOf(next) >= 0 && !(next == '\n' && before == '\r');
  }
}
