package dev.shareledger.web.auth;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.Resource;
import dev.shareledger.store.SetupException;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.Key;
import java.text.ParseException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The keys that an OIDC issuer publishes. They are fetched when first needed, so it may start after
 * us.
 */
final class IssuerKeys implements JWSKeySelector<SecurityContext> {
  private static final Logger LOG = LoggerFactory.getLogger(IssuerKeys.class);
  private static final int TIMEOUT_MILLIS = 3_000;
  private static final int MAX_BYTES = 1 << 20;
  private static final long KEPT_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final long KEPT_IN_OUTAGE_MILLIS = Duration.ofHours(1).toMillis();
  // Made-up key ids must not turn into a flood of requests to the issuer.
  private static final long FETCH_PAUSE_MILLIS = 5_000;

  private final DefaultResourceRetriever http =
      new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_BYTES);
  private final String issuer;
  private final JWSVerificationKeySelector<SecurityContext> keys;
  private volatile boolean reachable;

  IssuerKeys(String issuer) {
    this.issuer = issuer;
    Set<JWSAlgorithm> asymmetric = new HashSet<>(JWSAlgorithm.Family.RSA);
    asymmetric.addAll(JWSAlgorithm.Family.EC);
    keys =
        new JWSVerificationKeySelector<>(
            asymmetric,
            JWKSourceBuilder.create(discoveryUrl(issuer), this::fetch)
                .cache(KEPT_MILLIS, 3L * TIMEOUT_MILLIS)
                .refreshAheadCache(false)
                .rateLimited(FETCH_PAUSE_MILLIS)
                .outageTolerant(KEPT_IN_OUTAGE_MILLIS)
                .build());
  }

  private static URL discoveryUrl(String issuer) {
    try {
      return webUrl(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
    } catch (IOException e) {
      throw new SetupException("SHARELEDGER_AUTH_ISSUER is \"" + issuer + "\"", e);
    }
  }

  private static URL webUrl(String text) throws IOException {
    if (!text.matches("https?://\\S+")) {
      throw new MalformedURLException("not an http or https URL");
    }
    return new URL(text);
  }

  private Resource fetch(URL discovery) throws IOException {
    try {
      JsonNode metadata =
          JsonMapper.shared().readTree(http.retrieveResource(discovery).getContent());
      if (!metadata.path("issuer").asString("").equals(issuer)) {
        throw new IOException("it calls itself " + metadata.path("issuer"));
      }
      Resource published = http.retrieveResource(webUrl(metadata.path("jwks_uri").asString("")));
      // A page from a proxy is no answer either.
      JWKSet.parse(published.getContent());
      reachable = true;
      return published;
    } catch (IOException | JacksonException | ParseException e) {
      reachable = false;
      LOG.warn("Cannot fetch the keys of {}: {}", issuer, e.toString());
      throw new IOException(e);
    }
  }

  @Override
  public List<? extends Key> selectJWSKeys(JWSHeader header, @Nullable SecurityContext context)
      throws KeySourceException {
    if (!keys.isAllowed(header.getAlgorithm())) {
      return List.of();
    }
    List<Key> found;
    try {
      found = keys.selectJWSKeys(header, context);
    } catch (RateLimitReachedException e) {
      found = List.of();
    }
    // While the issuer is away, an unknown key may be its new one, and the token a good one.
    if (found.isEmpty() && !reachable) {
      throw new KeySourceException("the issuer's keys could not be fetched");
    }
    return found;
  }
}
