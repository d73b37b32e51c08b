package dev.shareledger.e2e.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.shareledger.audit.AuditApi;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.e2e.openapi.ExampleCluster;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.web.Services;
import java.net.InetAddress;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** An audit service that knows only an OIDC issuer's URL, on the shared ledger's database. */
class OidcIT {
  private static final ExampleCluster CLUSTER = new ExampleCluster();
  private static final MockOAuth2Server ISSUER = new MockOAuth2Server();
  private static final String REALM = "company";
  private static final String AUDIENCE = "api://ledger";
  private static final Map<String, Object> ADMIN =
      Map.of("email", "ana@example.com", "realm_access", Map.of("roles", List.of("admin")));

  private static ConfigurableApplicationContext service;
  private static String url;

  @BeforeAll
  static void start() {
    ISSUER.start(InetAddress.getLoopbackAddress(), 0);
    Map<String, Object> settings = new HashMap<>(TestLedger.shared().settings());
    settings.remove("shareledger.auth.public-key");
    settings.put("shareledger.port", Loopback.freePort());
    Map.of(
            "issuer", ISSUER.issuerUrl(REALM).toString(),
            "audience", AUDIENCE,
            "claims.subject", "email",
            "claims.roles", "realm_access.roles",
            "claims.namespaces", "https://example.com/tenants",
            "claims.groups", "teams",
            "groups[0].name", "ML auditors",
            "groups[0].role", "auditor",
            "groups[0].clusters", CLUSTER.name(),
            "groups[0].namespaces", "ml,vision")
        .forEach((name, value) -> settings.put("shareledger.auth." + name, value));
    service = Services.start(settings, AuditApi.class);
    url = "http://" + Loopback.ADDRESS + ":" + settings.get("shareledger.port");
  }

  @AfterAll
  static void stop() {
    if (service != null) {
      service.close();
    }
    ISSUER.shutdown();
  }

  @Test
  void rolesAndLimitsComeFromTheConfiguredClaims() {
    Map<String, Object> limited = new HashMap<>(ADMIN);
    limited.put("https://example.com/tenants", List.of("vision"));
    Map<String, Object> defaults = Map.of("email", "ana@example.com", "roles", List.of("admin"));

    assertThat(shares(issue(ADMIN), "").json().findValuesAsString("claim"))
        .containsExactly("notebook");
    assertThat(shares(issue(limited), "").json().required("items")).isEmpty();
    assertThat(shares(issue(defaults), "").json().required("detail").asString())
        .startsWith("\"ana@example.com\" may not read history");
  }

  @Test
  void aGroupGivesItsRoleWithinItsLimits() {
    String member = issue(Map.of("email", "bo@example.com", "teams", List.of("x", "ML auditors")));
    String outsider = issue(Map.of("email", "cy@example.com", "teams", List.of("ML")));

    assertThat(shares(member, "").json().findValuesAsString("claim")).containsExactly("notebook");
    assertThat(shares(member, "?tenant=vision").status()).isEqualTo(200);
    assertThat(shares(member, "?tenant=research").status()).isEqualTo(403);
    assertThat(new Api(url, member).get("/v1/audit/clusters/other/shares").status()).isEqualTo(403);
    assertThat(shares(outsider, "").status()).isEqualTo(403);
  }

  @Test
  void aTokenForAnotherTimePlaceOrIssuerIsRejected() {
    Map<String, Object> foreign = new HashMap<>(ADMIN);
    foreign.put("iss", ISSUER.issuerUrl("other").toString());
    String dev =
        TestLedger.shared()
            .tokens()
            .mint("admin", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(1));

    assertRejected(ISSUER.issueToken(REALM, "1", AUDIENCE, ADMIN, -5).serialize(), "expired");
    assertRejected(ISSUER.issueToken(REALM, "1", "shareledger", ADMIN).serialize(), "aud");
    assertRejected(issue(foreign), "iss");
    assertRejected(ISSUER.issueToken("other", "1", AUDIENCE, ADMIN).serialize(), "key");
    assertRejected(issue(Map.of("realm_access", ADMIN.get("realm_access"))), "email");
    assertRejected(dev, "signature");
  }

  @Test
  void aTokenThatTheIssuerDidNotSignIsRejected() throws JOSEException, ParseException {
    SignedJWT real = SignedJWT.parse(issue(ADMIN));
    String published = new Api(ISSUER.issuerUrl(REALM).toString(), null).get("/jwks").text();
    byte[] publicKey =
        JWKSet.parse(published).getKeys().get(0).toRSAKey().toPublicKey().getEncoded();
    JWSSigner stranger = new RSASSASigner(new RSAKeyGenerator(2048).generate());

    assertThat(shares(real.serialize(), "").status()).isEqualTo(200);
    assertRejected(new PlainJWT(real.getJWTClaimsSet()).serialize(), "unsecured");
    assertRejected(signedAgain(real, JWSAlgorithm.RS256, stranger), "signature");
    assertRejected(signedAgain(real, JWSAlgorithm.HS256, new MACSigner(publicKey)), "algorithm");
  }

  private static String signedAgain(SignedJWT real, JWSAlgorithm algorithm, JWSSigner signer)
      throws JOSEException, ParseException {
    JWSHeader header = new JWSHeader.Builder(algorithm).keyID(real.getHeader().getKeyID()).build();
    SignedJWT copy = new SignedJWT(header, real.getJWTClaimsSet());
    copy.sign(signer);
    return copy.serialize();
  }

  private static void assertRejected(String token, String why) {
    Reply reply = shares(token, "");

    assertThat(reply.status()).as("%s", reply).isEqualTo(401);
    assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer");
    assertThat(reply.json().required("detail").asString()).containsIgnoringCase(why);
  }

  private static String issue(Map<String, Object> claims) {
    return ISSUER.issueToken(REALM, "1", AUDIENCE, claims).serialize();
  }

  private static Reply shares(String token, String query) {
    return new Api(url, token).get("/v1/audit/clusters/" + CLUSTER.name() + "/shares" + query);
  }
}
