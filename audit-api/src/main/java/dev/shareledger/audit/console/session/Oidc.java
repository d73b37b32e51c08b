package dev.shareledger.audit.console.session;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.shareledger.store.SetupException;
import dev.shareledger.web.problem.Problem;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The authorization code flow with PKCE. Only the access token is used, and it is checked as the
 * API checks any other.
 */
final class Oidc {
  static final String CALLBACK = "/console/-/callback";

  private static final Logger LOG = LoggerFactory.getLogger(Oidc.class);
  private static final int TIMEOUT_MILLIS = 5_000;
  private static final Duration KEPT = Duration.ofMinutes(5);

  /** What the browser keeps while it is at the issuer. */
  record Attempt(String state, String verifier) {
    static Attempt start() {
      return new Attempt(new State().getValue(), new CodeVerifier().getValue());
    }
  }

  private final String issuer;
  private final ConsoleSettings settings;
  private @Nullable OIDCProviderMetadata metadata;
  private Instant fetchedAt = Instant.MIN;

  Oidc(String issuer, ConsoleSettings settings) {
    SetupException.require(
        issuer, "SHARELEDGER_AUTH_ISSUER", "the OIDC issuer at which the console's users sign in");
    this.issuer = issuer;
    this.settings = settings;
  }

  URI signInAt(Attempt attempt) {
    Scope scope = Scope.parse("openid " + settings.scope());
    return new AuthenticationRequest.Builder(
            ResponseType.CODE, scope, new ClientID(settings.clientId()), callback())
        .endpointURI(metadata().getAuthorizationEndpointURI())
        .state(new State(attempt.state()))
        .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
        .build()
        .toURI();
  }

  String accessToken(Attempt attempt, String code) {
    AuthorizationCodeGrant grant =
        new AuthorizationCodeGrant(
            new AuthorizationCode(code), callback(), new CodeVerifier(attempt.verifier()));
    ClientID client = new ClientID(settings.clientId());
    URI endpoint = metadata().getTokenEndpointURI();
    HTTPRequest request =
        (settings.clientSecret().isBlank()
                ? new TokenRequest.Builder(endpoint, client, grant)
                : new TokenRequest.Builder(
                    endpoint,
                    new ClientSecretBasic(client, new Secret(settings.clientSecret())),
                    grant))
            .build()
            .toHTTPRequest();
    request.setConnectTimeout(TIMEOUT_MILLIS);
    request.setReadTimeout(TIMEOUT_MILLIS);
    try {
      TokenResponse response = TokenResponse.parse(request.send());
      if (!response.indicatesSuccess()) {
        throw new Problem(
            401,
            "Unauthenticated",
            "The identity provider gave no token: "
                + Problem.quoted(
                    String.valueOf(response.toErrorResponse().getErrorObject().getCode()))
                + ".");
      }
      return response.toSuccessResponse().getTokens().getAccessToken().getValue();
    } catch (IOException | GeneralException e) {
      throw away(e);
    }
  }

  private URI callback() {
    return URI.create(settings.url() + CALLBACK);
  }

  private synchronized OIDCProviderMetadata metadata() {
    if (metadata == null || fetchedAt.isBefore(Instant.now().minus(KEPT))) {
      try {
        metadata = OIDCProviderMetadata.resolve(new Issuer(issuer), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
        fetchedAt = Instant.now();
      } catch (IOException | GeneralException e) {
        throw away(e);
      }
    }
    return metadata;
  }

  private Problem away(Exception e) {
    LOG.warn("Cannot sign in at {}: {}", issuer, e.toString());
    return Problem.unavailable(
        "The identity provider does not answer as it should. Try again in a moment.");
  }
}
