package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Recognises the encodings that editors and shells write. */
final class Encodings {
  private Encodings() {}

  /** The same text in UTF-8 without a byte-order mark; the same array if it already is. */
  static byte[] toUtf8(byte[] body) {
    if (body.length < 2) {
      return body;
    }
    int first = body[0] & 0xff;
    int second = body[1] & 0xff;
    if (first == 0xef && second == 0xbb && body.length > 2 && (body[2] & 0xff) == 0xbf) {
      return Arrays.copyOfRange(body, 3, body.length);
    }
    Charset charset;
    if ((first == 0xff && second == 0xfe) || (first == 0xfe && second == 0xff)) {
      charset = StandardCharsets.UTF_16;
    } else if ((first == 0) != (second == 0)) {
      // A manifest begins with an ASCII character, so half of that is zero.
      charset = first == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    } else {
      return body;
    }
    return decode(body, charset).getBytes(StandardCharsets.UTF_8);
  }

  static String decode(byte[] body, Charset charset) {
    ByteBuffer bytes = ByteBuffer.wrap(body);
    try {
      return charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new ManifestException(
          Fault.UNREADABLE,
          "The body is not valid " + charset + " at byte " + bytes.position() + ".");
    }
  }
}
