package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.Hash;
import java.util.HexFormat;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * An Ed25519 private key. One key signs for all origins, under each one's name. Bouncy Castle
 * signs, since the JDK takes a millisecond to; the JDK verifies.
 */
public final class SigningKey {
  private final byte[] seed;
  private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];

  SigningKey(byte[] seed) {
    this.seed = seed.clone();
    Ed25519.generatePublicKey(seed, 0, publicKey, 0);
  }

  /** The same secret always gives the same key, and the key does not give the secret away. */
  public static SigningKey of(String secret) {
    return new SigningKey(
        Hash.of(("shareledger signing key\n" + secret).getBytes(UTF_8)).toBytes());
  }

  public VerifierKey verifier(String origin) {
    return new VerifierKey(origin, HexFormat.of().formatHex(publicKey));
  }

  byte[] sign(byte[] message) {
    byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
    Ed25519.sign(seed, 0, publicKey, 0, message, 0, message.length, signature, 0);
    return signature;
  }
}
