package dev.shareledger.web.auth;

import static dev.shareledger.web.Problems.assertProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shareledger.store.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An issuer that changes its keys, fails or is set up wrongly. */
class IssuerKeysTest {
  private static final String DISCOVERY = "/.well-known/openid-configuration";

  private final Map<String, String> served = new ConcurrentHashMap<>();
  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer server;
  private String issuer;
  private Tokens tokens;
  private ECKey key;

  @BeforeEach
  void start() throws IOException, JOSEException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::answer);
    server.start();
    issuer = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    served.put(DISCOVERY, "{\"issuer\":\"%s\",\"jwks_uri\":\"%<skeys\"}".formatted(issuer));
    key = publish("first");
    tokens = Signing.verifier(issuer, "");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void followsARotation() throws JOSEException {
    assertThat(signIn(key)).isEqualTo("ana");

    assertThat(signIn(publish("second"))).isEqualTo("ana");
    assertProblem(401, "no matching key", () -> signIn(key));
  }

  @Test
  void anIssuerThatIsDownAtFirstMeansTryAgain() throws JOSEException {
    String discovery = served.remove(DISCOVERY);
    assertProblem(503, "cannot be fetched", () -> signIn(key));

    served.put(DISCOVERY, discovery);
    assertThat(signIn(key)).isEqualTo("ana");
  }

  @Test
  void knownKeysOutlastAnOutage() throws JOSEException {
    signIn(key);
    ECKey unknown = publish("second");
    served.clear();

    assertProblem(503, "cannot be fetched", () -> signIn(unknown));
    assertThat(signIn(key)).isEqualTo("ana");
  }

  @Test
  void keysThatCannotBeParsedAreAnOutageHoweverOftenAsked() {
    served.put("/keys", "<html>Sign in to the proxy</html>");

    for (int attempt = 0; attempt < 5; attempt++) {
      assertProblem(503, "cannot be fetched", () -> signIn(key));
    }
  }

  @Test
  void aSharedSecretIsRejectedWithoutAskingTheIssuer() throws JOSEException {
    String token =
        Signing.sign(
            new JWSHeader(JWSAlgorithm.HS256), Signing.claims(issuer), new MACSigner(new byte[32]));

    assertProblem(401, "algorithm", () -> tokens.verify(token));
    assertThat(requests).hasValue(0);
  }

  @Test
  void anIssuerThatGivesAnotherNameIsNotBelieved() {
    served.compute(DISCOVERY, (path, text) -> text.replaceFirst("/\"", "/other\""));

    assertProblem(503, "cannot be fetched", () -> signIn(key));
  }

  @Test
  void madeUpKeyIdsDoNotFloodTheIssuer() {
    int attempts = 50;
    for (int attempt = 0; attempt < attempts; attempt++) {
      ECKey madeUp = new ECKey.Builder(key).keyID("made-up-" + attempt).build();
      assertProblem(401, "no matching key", () -> signIn(madeUp));
    }

    assertThat(requests.get()).isLessThan(attempts);
  }

  @Test
  void anIssuerWithoutAKeyMustBeAWebUrl() {
    assertThatThrownBy(() -> Signing.verifier("company", ""))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("not an http or https URL");
  }

  private ECKey publish(String id) throws JOSEException {
    ECKey made = new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    served.put("/keys", new JWKSet(made).toString());
    return made;
  }

  /** Each token is new, so no remembered verdict answers for it. */
  private String signIn(ECKey signer) throws JOSEException {
    JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(signer.getKeyID()).build();
    return tokens
        .verify(Signing.sign(header, Signing.claims(issuer), new ECDSASigner(signer)))
        .subject();
  }

  private void answer(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    String text = served.get(exchange.getRequestURI().getPath());
    try (exchange) {
      exchange.sendResponseHeaders(text == null ? 500 : 200, 0);
      exchange.getResponseBody().write(String.valueOf(text).getBytes(UTF_8));
    }
  }
}
