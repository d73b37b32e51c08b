package dev.shareledger.manifests.document;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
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
