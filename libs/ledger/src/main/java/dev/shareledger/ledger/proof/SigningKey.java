package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.Hash;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.util.HexFormat;

/** An Ed25519 private key. One key signs for all origins, under each one's name. */
public final class SigningKey {
  private static final String ALGORITHM = "Ed25519";

  private final KeyPair pair;

  SigningKey(byte[] seed) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM, "SunEC");
      generator.initialize(NamedParameterSpec.ED25519, new Seed(seed));
      pair = generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JDK has no " + ALGORITHM, e);
    }
  }

  /** The same secret always gives the same key, and the key does not give the secret away. */
  public static SigningKey of(String secret) {
    return new SigningKey(
        Hash.of(("shareledger signing key\n" + secret).getBytes(UTF_8)).toBytes());
  }

  public VerifierKey verifier(String origin) {
    byte[] x509 = pair.getPublic().getEncoded();
    return new VerifierKey(
        origin, HexFormat.of().formatHex(x509, x509.length - VerifierKey.KEY_BYTES, x509.length));
  }

  byte[] sign(byte[] message) {
    try {
      Signature signature = Signature.getInstance(ALGORITHM);
      signature.initSign(pair.getPrivate());
      signature.update(message);
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot sign", e);
    }
  }

  /** The JDK derives a public key only while it generates a pair, from what it draws here. */
  private static final class Seed extends SecureRandom {
    private static final long serialVersionUID = 1;

    private final byte[] seed;

    Seed(byte[] seed) {
      this.seed = seed.clone();
    }

    @Override
    public void nextBytes(byte[] bytes) {
      System.arraycopy(seed, 0, bytes, 0, bytes.length);
    }
  }
}
