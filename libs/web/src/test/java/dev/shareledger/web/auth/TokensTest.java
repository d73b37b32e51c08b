package dev.shareledger.web.auth;

import static dev.shareledger.web.Problems.assertProblem;
import static dev.shareledger.web.auth.Signing.sign;
import static dev.shareledger.web.auth.Signing.verifier;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import dev.shareledger.store.SetupException;
import java.security.PublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TokensTest {
  private static final String ISSUER = "ours";
  private static final JWSHeader RS256 = new JWSHeader(JWSAlgorithm.RS256);

  private static RSAKey key;
  private static String pem;

  private final Map<String, Object> claims = Signing.claims(ISSUER);
  private final Tokens tokens = verifier(ISSUER, pem);

  @BeforeAll
  static void makeKey() throws JOSEException {
    key = new RSAKeyGenerator(2048).generate();
    pem = pem(key.toPublicKey());
  }

  @Test
  void acceptsAccessTokensAndSeveralAudiences() throws JOSEException {
    claims.put("aud", List.of("other", "shareledger"));

    assertThat(tokens.verify(token()).subject()).isEqualTo("ana");
    assertThat(tokens.verify(typed("at+jwt")).subject()).isEqualTo("ana");
    assertProblem(401, "logout+jwt", () -> tokens.verify(typed("logout+jwt")));
  }

  @Test
  void anExpiryHasNoGraceEvenOnceRemembered() throws JOSEException {
    claims.put("exp", Instant.now().getEpochSecond() - 1);
    String token = token();

    assertProblem(401, "xpired", () -> tokens.verify(token));
    assertProblem(401, "xpired", () -> tokens.verify(token));
  }

  @Test
  void rejectsAWrongClaim() throws JOSEException {
    Map<String, Object> wrong =
        Map.of("iss", "ours/", "aud", "shareledger2", "nbf", claims.get("exp"), "exp", "never");
    for (var claim : wrong.entrySet()) {
      Map<String, Object> spoilt = Signing.claims(ISSUER);
      spoilt.put(claim.getKey(), claim.getValue());
      assertRejected(sign(RS256, spoilt, new RSASSASigner(key)));
    }
  }

  @Test
  void rejectsAMissingOrNullClaim() throws JOSEException {
    for (String name : List.of("iss", "aud", "exp", "sub")) {
      Object value = claims.remove(name);
      assertRejected(token());
      claims.put(name, null);
      assertRejected(token());
      claims.put(name, value);
    }
  }

  @Test
  void aNullLimitSurvivesParsingAndAllowsNothing() throws JOSEException {
    claims.put("namespaces", null);

    assertThat(tokens.verify(token()).clusters(Permission.READ)).isEqualTo(Scope.NONE);
  }

  @Test
  void rejectsWhatItsKeyDidNotSign() throws JOSEException {
    String[] real = token().split("\\.");
    RSAKey own = new RSAKeyGenerator(2048).generate();
    JWSHeader bringsItsKey =
        new JWSHeader.Builder(JWSAlgorithm.RS256).jwk(own.toPublicJWK()).build();
    JWSHeader hmac = new JWSHeader(JWSAlgorithm.HS256);
    claims.put("sub", "bo");

    assertRejected(real[0] + "." + token().split("\\.")[1] + "." + real[2]);
    assertRejected(real[0] + "." + real[1] + ".");
    assertRejected(Base64URL.encode("{\"alg\":\"none\"}") + "." + real[1] + ".");
    assertRejected(Base64URL.encode("{\"alg\":\"None\"}") + "." + real[1] + "." + real[2]);
    assertRejected(sign(bringsItsKey, claims, new RSASSASigner(own)));
    assertRejected(sign(hmac, claims, new MACSigner(pem.getBytes(UTF_8))));
    assertRejected(sign(hmac, claims, new MACSigner(key.toPublicKey().getEncoded())));
  }

  @Test
  void rejectsWhatIsNoToken() {
    String deep = "{\"alg\":\"RS256\",\"x\":" + "[".repeat(7_000) + "]".repeat(7_000) + "}";

    for (String text :
        List.of(
            "", "..", "a.b.c", "a.b.c.d.e", "bnVsbA.e30.", Base64URL.encode(deep) + ".e30.AA")) {
      assertRejected(text);
    }
  }

  @Test
  void aTokenCannotBePaddedToFillTheCache() throws JOSEException {
    String token = token();

    assertRejected(token + "!".repeat(4));
    assertRejected(token + "=".repeat(4_000));
  }

  @Test
  void takesAnEllipticKeyOnOneLineWithoutAnIssuer() throws JOSEException {
    ECKey elliptic = new ECKeyGenerator(Curve.P_256).generate();
    Tokens any = verifier("", pem(elliptic.toPublicKey()).replace("\n", "\\n"));
    String token = sign(new JWSHeader(JWSAlgorithm.ES256), claims, new ECDSASigner(elliptic));
    String zeros = token.replaceFirst("[^.]+$", Base64URL.encode(new byte[64]).toString());

    assertThat(any.verify(token).subject()).isEqualTo("ana");
    assertProblem(401, "signature", () -> any.verify(zeros));
    assertProblem(401, "algorithm", () -> any.verify(token()));
  }

  @Test
  void refusesToStartWithAKeyThatIsBrokenOrWeak() throws JOSEException {
    String weak = pem(new RSAKeyGenerator(1024, true).generate().toPublicKey());

    for (String text : List.of("no-such-file.pem", pem.replace("PUBLIC", "PRIVATE"), weak)) {
      assertThatThrownBy(() -> verifier(ISSUER, text))
          .isInstanceOf(SetupException.class)
          .hasMessageStartingWith("SHARELEDGER_AUTH_PUBLIC_KEY");
    }
  }

  private void assertRejected(String token) {
    assertProblem(401, "The token is not accepted", () -> tokens.verify(token));
  }

  private String token() throws JOSEException {
    return sign(RS256, claims, new RSASSASigner(key));
  }

  private String typed(String type) throws JOSEException {
    JWSHeader header = new JWSHeader.Builder(RS256).type(new JOSEObjectType(type)).build();
    return sign(header, claims, new RSASSASigner(key));
  }

  private static String pem(PublicKey key) {
    return "-----BEGIN PUBLIC KEY-----\n"
        + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key.getEncoded())
        + "\n-----END PUBLIC KEY-----\n";
  }
}
