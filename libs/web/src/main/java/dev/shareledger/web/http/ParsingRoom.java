package dev.shareledger.web.http;

import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The heap that large bodies may take once they are parsed. A limit on their bytes does not bound
 * that: a few bytes of JSON or YAML can become a hundred.
 */
final class ParsingRoom {
  static final ParsingRoom OF_PROCESS =
      new ParsingRoom(Runtime.getRuntime().maxMemory() / 2, Duration.ofSeconds(10));

  // Every value of either syntax, but the first, stands beside one of these marks.
  private static final String MARKS = ",:[{&\n\r";
  private static final int BYTES_PER_MARK = 100;
  // The body itself, its text, and the strings that are cut from that.
  private static final int COPIES = 4;
  private static final int UNIT = 1024;

  private final int units;
  private final Duration patience;
  // In order of arrival, so that a flood of middling bodies cannot keep a large one out.
  private final Semaphore free;

  ParsingRoom(long bytes, Duration patience) {
    this.units = (int) Math.min(Integer.MAX_VALUE, bytes / UNIT);
    this.patience = patience;
    this.free = new Semaphore(units, true);
  }

  /** Waits for the bodies ahead of it, and returns what gives the room back. */
  Runnable reserve(byte[] body) {
    long bytes = estimate(body);
    if (bytes / UNIT > units) {
      throw Problem.tooLarge(
          "The body has too many values for this service's heap: reading it may take %d MiB, and %d MiB are set aside for that. Send it in parts."
              .formatted(bytes >> 20, (long) units * UNIT >> 20));
    }
    int needed = (int) (bytes / UNIT);
    try {
      if (free.tryAcquire(needed, patience.toMillis(), TimeUnit.MILLISECONDS)) {
        return () -> free.release(needed);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw Bodies.tooMany();
  }

  private static long estimate(byte[] body) {
    long marks = 0;
    byte before = 0;
    for (byte next : body) {
      // A YAML item or key begins with a hyphen or a question mark, and a space.
      if (next == ' '
          ? before == '-' || before == '?'
          : MARKS.indexOf(next) >= 0 && !(next == '\n' && before == '\r')) {
        marks++;
      }
      // UTF-16 has a zero between the two.
      before = next == 0 ? before : next;
    }
    return marks * BYTES_PER_MARK + (long) body.length * COPIES;
  }
}
