package dev.shareledger.web.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.Payload;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes tokens, and verifiers for them. */
final class Signing {
  private Signing() {}

  static Tokens verifier(String issuer, String publicKey) {
    var names = new AuthSettings.ClaimNames("sub", "roles", "clusters", "namespaces", "groups");
    return new Tokens(new AuthSettings(issuer, publicKey, "shareledger", names, List.of()));
  }

  /** Claims that are in order, for a test to spoil. */
  static Map<String, Object> claims(String issuer) {
    long expiry = Instant.now().getEpochSecond() + 3_600;
    return new HashMap<>(
        Map.of("iss", issuer, "aud", "shareledger", "sub", "ana", "roles", "admin", "exp", expiry));
  }

  static String sign(JWSHeader header, Map<String, Object> claims, JWSSigner signer)
      throws JOSEException {
    JWSObject token = new JWSObject(header, new Payload(claims));
    token.sign(signer);
    return token.serialize();
  }
}
