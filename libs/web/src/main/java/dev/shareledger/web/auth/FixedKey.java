package dev.shareledger.web.auth;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import dev.shareledger.store.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One RSA or EC key that signs every token. */
record FixedKey(PublicKey key) implements JWSKeySelector<SecurityContext> {
  private static final String BEGIN = "-----BEGIN PUBLIC KEY-----";
  private static final String END = "-----END PUBLIC KEY-----";
  private static final int MIN_RSA_BITS = 2048;

  FixedKey {
    if (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() < MIN_RSA_BITS) {
      throw new SetupException(
          "SHARELEDGER_AUTH_PUBLIC_KEY has "
              + rsa.getModulus().bitLength()
              + " bits; an RSA key needs at least "
              + MIN_RSA_BITS
              + ".");
    }
  }

  static FixedKey read(String pemOrPath) {
    try {
      String pem = pemOrPath.contains("-----") ? pemOrPath : Files.readString(Path.of(pemOrPath));
      if (!pem.contains(BEGIN) || pem.indexOf(END) < pem.indexOf(BEGIN)) {
        throw new IllegalArgumentException("it has no " + BEGIN + " block");
      }
      // A key that has been through an .env file has its line ends spelt out.
      String base64 =
          pem.substring(pem.indexOf(BEGIN) + BEGIN.length(), pem.indexOf(END)).replace("\\n", "");
      return new FixedKey(decode(new X509EncodedKeySpec(Base64.getMimeDecoder().decode(base64))));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new SetupException(
          "SHARELEDGER_AUTH_PUBLIC_KEY is neither an RSA or EC public key in PEM nor the path of one",
          e);
    }
  }

  private static PublicKey decode(X509EncodedKeySpec encoded) throws GeneralSecurityException {
    try {
      return KeyFactory.getInstance("RSA").generatePublic(encoded);
    } catch (InvalidKeySpecException e) {
      return KeyFactory.getInstance("EC").generatePublic(encoded);
    }
  }

  @Override
  public List<PublicKey> selectJWSKeys(JWSHeader header, @Nullable SecurityContext context) {
    JWSAlgorithm.Family family =
        key instanceof RSAPublicKey ? JWSAlgorithm.Family.RSA : JWSAlgorithm.Family.EC;
    return family.contains(header.getAlgorithm()) ? List.of(key) : List.of();
  }
}
