package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.zip.GZIPInputStream;

/** Undoes what saving a file may have done to the log's UTF-8: gzip, and PowerShell's UTF-16. */
public final class SavedText {
  private static final int BUFFER = 64 * 1024;

  private SavedText() {}

  /** The same text in UTF-8. A byte order mark stays, and damage is an {@link IOException}. */
  public static InputStream open(InputStream saved) throws IOException {
    BufferedInputStream in = new BufferedInputStream(saved, BUFFER);
    if (peek(in) == 0x1f8b) {
      in = new BufferedInputStream(new GZIPInputStream(in, BUFFER), BUFFER);
    }
    // Without a byte order mark UTF-16 shows by the zero half of its first, ASCII, character.
    int start = peek(in);
    if (start == 0xfeff || (start > 0 && start < 0x80)) {
      return new Transcoded(in, UTF_16BE);
    }
    return start == 0xfffe || (start > 0 && (start & 0x80ff) == 0)
        ? new Transcoded(in, UTF_16LE)
        : in;
  }

  private static int peek(BufferedInputStream in) throws IOException {
    in.mark(2);
    int first = in.read();
    int second = in.read();
    in.reset();
    return second < 0 ? -1 : first << 8 | second;
  }

  private static final class Transcoded extends InputStream {
    private final Reader reader;
    private final char[] chars = new char[BUFFER];
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    Transcoded(InputStream in, Charset charset) {
      reader = new InputStreamReader(in, charset.newDecoder());
    }

    private boolean fill() throws IOException {
      if (!bytes.hasRemaining()) {
        int count = reader.read(chars, 0, chars.length - 1);
        if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
          count += Math.max(0, reader.read(chars, count, 1));
        }
        bytes = ByteBuffer.wrap(new String(chars, 0, Math.max(0, count)).getBytes(UTF_8));
      }
      return bytes.hasRemaining();
    }

    @Override
    public int read() throws IOException {
      return fill() ? bytes.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!fill()) {
        return -1;
      }
      int count = Math.min(length, bytes.remaining());
      bytes.get(into, offset, count);
      return count;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
