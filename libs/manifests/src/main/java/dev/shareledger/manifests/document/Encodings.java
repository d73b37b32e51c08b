package dev.shareledger.manifests.document;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Recognises the encodings that editors and shells write. */
public final class Encodings {
  private static final String MARK = "\uFEFF";

  private Encodings() {}

  /** The same text in well-formed UTF-8, without byte-order marks. */
  public static byte[] toUtf8(byte[] body) {
    Charset charset = charsetOf(body);
    if (charset.equals(UTF_8) && isAscii(body)) {
      return body;
    }
    String text = decode(body, charset);
    // Files joined with cat keep their marks.
    return text.substring(text.startsWith(MARK) ? 1 : 0).replace("\n" + MARK, "\n").getBytes(UTF_8);
  }

  /** The same for a text of any length. Reading it fails where it is not well-formed. */
  public static Reader reader(InputStream bytes) throws IOException {
    PushbackInputStream whole = new PushbackInputStream(bytes, 2);
    byte[] first = whole.readNBytes(2);
    whole.unread(first);
    return new InputStreamReader(whole, charsetOf(first).newDecoder()) {
      private char previous = '\n';

      @Override
      public int read(char[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        int kept = 0;
        for (int at = offset; at < offset + count; at++) {
          if (into[at] != MARK.charAt(0) || previous != '\n') {
            previous = into[at];
            into[offset + kept++] = previous;
          }
        }
        return count <= 0 ? count : kept > 0 ? kept : read(into, offset, length);
      }
    };
  }

  private static Charset charsetOf(byte[] body) {
    if (body.length < 2) {
      return UTF_8;
    }
    int first = body[0] & 0xff;
    int second = body[1] & 0xff;
    if ((first == 0xff && second == 0xfe) || (first == 0xfe && second == 0xff)) {
      return UTF_16;
    }
    if ((first == 0) != (second == 0)) {
      // A manifest begins with an ASCII character, so half of that is zero.
      return first == 0 ? UTF_16BE : UTF_16LE;
    }
    return UTF_8;
  }

  private static boolean isAscii(byte[] body) {
    for (byte each : body) {
      if (each < 0) {
        return false;
      }
    }
    return true;
  }

  private static String decode(byte[] body, Charset charset) {
    ByteBuffer bytes = ByteBuffer.wrap(body);
    try {
      return charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      String readable = new String(body, 0, bytes.position(), charset);
      long line = readable.chars().filter(c -> c == '\n').count() + 1;
      throw new ManifestException(
          Fault.UNREADABLE,
          "The body is not valid " + charset + " at line " + line + "; save it as UTF-8.");
    }
  }
}
