package dev.shareledger.ledger.format;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits an export into events, in constant memory. No stored event starts or ends with white space
 * or a byte order mark, so those are passed over: a copy saved with CRLF reads like the original.
 */
public final class ExportLines {
  private static final int MAX_LINE = EventData.MAX_EVENT_BYTES + 1024;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final boolean exact;
  private final byte[] buffer = new byte[2 * MAX_LINE];
  private int start;
  private int end;
  private long line;
  private boolean afterReturn;

  public ExportLines(InputStream in) {
    this(in, false);
  }

  private ExportLines(InputStream in, boolean exact) {
    this.in = in;
    this.exact = exact;
  }

  /**
   * For an export straight from a server, where a stray byte is damage to a row. It passes over
   * nothing, and takes a last line without its newline for an answer that broke off.
   */
  public static ExportLines exact(InputStream in) {
    return new ExportLines(in, true);
  }

  /**
   * The next event's bytes, or null at the end.
   *
   * @throws IllegalArgumentException if a line is longer than any event can be
   */
  public byte @Nullable [] next() throws IOException {
    for (int stop = lineEnd(); stop >= 0; stop = lineEnd()) {
      int from = start;
      int to = stop;
      start = Math.min(stop + 1, end);
      boolean endsCrLf = afterReturn && from == stop && buffer[stop] == '\n';
      afterReturn = stop < end && buffer[stop] == '\r';
      line += endsCrLf ? 0 : 1;
      if (exact) {
        return Arrays.copyOfRange(buffer, from, to);
      }
      if (to - from >= 3 && Arrays.equals(buffer, from, from + 3, BYTE_ORDER_MARK, 0, 3)) {
        from += 3;
      }
      while (from < to && isBlank(buffer[from])) {
        from++;
      }
      while (to > from && isBlank(buffer[to - 1])) {
        to--;
      }
      if (from < to) {
        return Arrays.copyOfRange(buffer, from, to);
      }
    }
    return null;
  }

  /** The number of the line that was read last, from 1. */
  public long line() {
    return line;
  }

  private static boolean isBlank(byte each) {
    return each == ' ' || each == '\t';
  }

  /** Where the next line ends in the buffer, or -1 if there is none. */
  private int lineEnd() throws IOException {
    int searched = 0;
    while (true) {
      for (int at = start + searched; at < end; at++) {
        if (buffer[at] == '\n' || (buffer[at] == '\r' && !exact)) {
          return within(at);
        }
      }
      searched = within(end) - start;
      if (end == buffer.length) {
        System.arraycopy(buffer, start, buffer, 0, searched);
        start = 0;
        end = searched;
      }
      int count = in.read(buffer, end, buffer.length - end);
      if (count < 0 && exact && start < end) {
        throw new EOFException("line " + (line + 1) + " is not whole");
      }
      if (count < 0) {
        return start < end ? end : -1;
      }
      end += count;
    }
  }

  private int within(int stop) {
    if (stop - start > MAX_LINE) {
      throw new IllegalArgumentException(
          "line "
              + (line + 1)
              + " is longer than an event can be, "
              + EventData.MAX_EVENT_BYTES
              + " bytes");
    }
    return stop;
  }
}
