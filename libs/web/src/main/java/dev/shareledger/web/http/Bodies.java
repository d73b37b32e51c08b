package dev.shareledger.web.http;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.concurrent.Semaphore;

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

  public Bodies(int maxBytes, int budgetBytes) {
    this.maxBytes = maxBytes;
    this.budget = new Semaphore(budgetBytes);
  }

  public Body read(HttpServletRequest request) {
    String encoding = request.getHeader("Content-Encoding");
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw Problem.unreadable(
          "Content-Encoding "
              + Problem.quoted(encoding)
              + " is not supported; send the body as it is.");
    }
    long length = request.getContentLengthLong();
    if (length > maxBytes) {
      throw tooLarge();
    }
    try {
      InputStream in = request.getInputStream();
      int expected = length < 0 ? maxBytes : (int) length;
      byte[] start =
          in.readNBytes(length < 0 ? SMALL_BYTES + 1 : Math.min(expected, SMALL_BYTES + 1));
      if (start.length > maxBytes) {
        throw tooLarge();
      }
      return start.length <= SMALL_BYTES
          ? new Body(start, () -> {})
          : readLarge(start, in, expected);
    } catch (IOException e) {
      throw Problem.unreadable("The body did not arrive whole.");
    }
  }

  private Body readLarge(byte[] start, InputStream rest, int reserved) throws IOException {
    if (!budget.tryAcquire(reserved)) {
      throw Problem.overloaded("Too many large bodies are being handled. Try again.");
    }
    try {
      byte[] bytes =
          new SequenceInputStream(new ByteArrayInputStream(start), rest).readNBytes(maxBytes + 1);
      if (bytes.length > maxBytes) {
        throw tooLarge();
      }
      return new Body(bytes, () -> budget.release(reserved));
    } catch (IOException | RuntimeException e) {
      budget.release(reserved);
      throw e;
    }
  }

  private Problem tooLarge() {
    return Problem.tooLarge(
        maxBytes == 0
            ? "This route takes no body."
            : "The body is larger than this route's limit of " + maxBytes + " bytes.");
  }
}
