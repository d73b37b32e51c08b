package dev.shareledger.web.http;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Reads bodies of one kind, within a limit for each and a budget for all the large ones in hand.
 */
public final class Bodies {
  private static final int SMALL_BYTES = 32 * 1024;

  /** A body, and its part of the budget until it is closed. */
  public static final class Body implements AutoCloseable {
    private final byte[] bytes;
    private final Runnable release;

    private Body(byte[] bytes, Runnable release) {
      this.bytes = bytes;
      this.release = release;
    }

    public byte[] bytes() {
      return bytes;
    }

    @Override
    public void close() {
      release.run();
    }
  }

  private final int maxBytes;
  private final Semaphore budget;

  private final Function<byte[], Runnable> room;

  /** For tenants' bodies that will be parsed, so that a large one also holds room for its tree. */
  public Bodies(int maxBytes, int budgetBytes) {
    this(maxBytes, budgetBytes, ParsingRoom.OF_TENANTS::reserve);
  }

  private Bodies(int maxBytes, int budgetBytes, Function<byte[], Runnable> room) {
    this.room = room;
    this.maxBytes = maxBytes;
    this.budget = new Semaphore(budgetBytes);
  }

  /** The same for those of admins, mirrors and nodes, for which tenants always leave room. */
  public static Bodies ofTheFleet(int maxBytes, int budgetBytes) {
    return new Bodies(maxBytes, budgetBytes, ParsingRoom.OF_PROCESS::reserve);
  }

  /** For bodies that are only passed on, or too small to swell much. */
  public static Bodies unparsed(int maxBytes, int budgetBytes) {
    return new Bodies(maxBytes, budgetBytes, bytes -> () -> {});
  }

  /** The body as it arrives, for a route that keeps its own limit. */
  public static InputStream stream(HttpServletRequest request) throws IOException {
    String encoding = request.getHeader("Content-Encoding");
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw Problem.unreadable(
          "Content-Encoding "
              + Problem.quoted(encoding)
              + " is not supported; send the body as it is.");
    }
    return request.getInputStream();
  }

  public Body read(HttpServletRequest request) {
    long length = request.getContentLengthLong();
    if (length > maxBytes) {
      throw tooLarge();
    }
    try {
      InputStream in = stream(request);
      byte[] start =
          in.readNBytes(Math.min(length < 0 ? maxBytes + 1 : (int) length, SMALL_BYTES + 1));
      return start.length <= SMALL_BYTES
          ? new Body(whole(start, length), () -> {})
          : readLarge(start, in, length);
    } catch (IOException e) {
      throw Problem.unreadable("The body did not arrive whole.");
    }
  }

  /** A body of unknown length reserves the most that it could be, until it has arrived. */
  private Body readLarge(byte[] start, InputStream rest, long length) throws IOException {
    int reserved = length < 0 ? maxBytes : (int) length;
    if (!budget.tryAcquire(reserved)) {
      throw tooMany();
    }
    int kept = 0;
    try {
      InputStream all = new SequenceInputStream(new ByteArrayInputStream(start), rest);
      byte[] bytes = whole(all.readNBytes(maxBytes + 1), length);
      Runnable vacate = room.apply(bytes);
      kept = bytes.length;
      return new Body(
          bytes,
          () -> {
            vacate.run();
            budget.release(bytes.length);
          });
    } finally {
      budget.release(reserved - kept);
    }
  }

  /** YAML that is cut short is often still YAML, so the parser would not notice. */
  private byte[] whole(byte[] bytes, long length) throws EOFException {
    if (bytes.length > maxBytes) {
      throw tooLarge();
    }
    if (length >= 0 && bytes.length != length) {
      throw new EOFException();
    }
    return bytes;
  }

  static Problem tooMany() {
    return Problem.overloaded("Too many large bodies are being handled. Try again.");
  }

  private Problem tooLarge() {
    return Problem.tooLarge(
        "The body is larger than this route's limit of " + maxBytes + " bytes.");
  }
}
