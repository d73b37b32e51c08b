package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.Hash;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * An Ed25519 public key under the name of one origin. Prints as a C2SP verifier key.
 *
 * @param publicKey its 32 bytes, in hex
 */
public record VerifierKey(String name, String publicKey) {
  static final int ID_BYTES = 4;
  private static final int KEY_BYTES = 32;
  private static final int SIGNATURE_BYTES = 64;
  private static final String ED25519 = "01";
  private static final String X509_PREFIX = "302a300506032b6570032100";
  private static final Pattern NAME = Pattern.compile("[!-*,-~]{1,512}");
  private static final HexFormat HEX = HexFormat.of();

  public VerifierKey {
    requireName("name", name);
    publicKey = publicKey.toLowerCase(Locale.ROOT);
    if (HEX.parseHex(publicKey).length != KEY_BYTES) {
      throw new IllegalArgumentException("its public key does not have " + KEY_BYTES + " bytes");
    }
  }

  /**
   * Reads {@code name+id+key}.
   *
   * @throws IllegalArgumentException with a clause that says what is wrong
   */
  public static VerifierKey parse(String text) {
    String[] parts = text.strip().split("\\+", 3);
    if (parts.length != 3) {
      throw new IllegalArgumentException("it is not an origin, a key id and a key, joined by +");
    }
    String bytes = HEX.formatHex(decode("its key", parts[2]));
    if (!bytes.startsWith(ED25519)) {
      throw new IllegalArgumentException("it is not an Ed25519 key");
    }
    VerifierKey key = new VerifierKey(parts[0], bytes.substring(ED25519.length()));
    if (!key.id().equalsIgnoreCase(parts[1])) {
      throw new IllegalArgumentException("its key id should be " + key.id());
    }
    return key;
  }

  /** Reads a key from each line that is neither empty nor a {@code #} comment. */
  public static List<VerifierKey> parseAll(String text) {
    List<String> lines = text.replaceFirst("^\uFEFF", "").lines().map(String::strip).toList();
    List<VerifierKey> keys = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        try {
          keys.add(parse(lines.get(i)));
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException("on line " + (i + 1) + ", " + e.getMessage(), e);
        }
      }
    }
    return List.copyOf(keys);
  }

  static void requireName(String what, String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "its " + what + " is not 1 to 512 ASCII characters without spaces or +");
    }
  }

  static byte[] decode(String what, String base64) {
    try {
      return Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(what + " is not base64", e);
    }
  }

  /** Eight hex digits. */
  public String id() {
    Hash hash = Hash.of((name + "\n").getBytes(UTF_8), HEX.parseHex(ED25519 + publicKey));
    return HEX.formatHex(hash.toBytes(), 0, ID_BYTES);
  }

  /** The same key under another origin. */
  public VerifierKey named(String origin) {
    return new VerifierKey(origin, publicKey);
  }

  boolean accepts(byte[] message, byte[] signature) {
    try {
      Signature check = Signature.getInstance("Ed25519");
      check.initVerify(
          KeyFactory.getInstance("Ed25519")
              .generatePublic(new X509EncodedKeySpec(HEX.parseHex(X509_PREFIX + publicKey))));
      check.update(message);
      // Some JDKs accept a signature with a zero byte added.
      return signature.length == SIGNATURE_BYTES && check.verify(signature);
    } catch (GeneralSecurityException e) {
      // The key is not on the curve, or the signature has the wrong form.
      return false;
    }
  }

  @Override
  public String toString() {
    return name
        + "+"
        + id()
        + "+"
        + Base64.getEncoder().encodeToString(HEX.parseHex(ED25519 + publicKey));
  }
}
