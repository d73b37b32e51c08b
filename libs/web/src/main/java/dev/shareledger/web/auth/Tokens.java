package dev.shareledger.web.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.shareledger.web.problem.Problem;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Verifies bearer tokens. A signature costs more than a command, so a verdict is kept for a minute.
 */
public final class Tokens {
  private static final Duration REMEMBERED = Duration.ofMinutes(1);
  private static final int MAX_REMEMBERED = 10_000;
  // Nimbus skips stray characters, so one token could be respelt until it filled the cache.
  private static final Pattern FORM = Pattern.compile("[\\w-]+={0,2}(\\.[\\w-]*={0,2}){2}");

  private record Verified(Caller caller, Instant expires) {}

  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private final Cache<String, Verified> verified =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .expireAfterWrite(REMEMBERED)
          .executor(Runnable::run)
          .build();
  private final Callers callers;

  public Tokens(AuthSettings settings) {
    callers = new Callers(settings);
    processor.setJWSKeySelector(
        settings.publicKey().isBlank()
            ? new IssuerKeys(settings.issuer())
            : FixedKey.read(settings.publicKey()));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT,
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            null));
    JWTClaimsSet.Builder exact = new JWTClaimsSet.Builder();
    if (!settings.issuer().isBlank()) {
      exact.issuer(settings.issuer());
    }
    processor.setJWTClaimsSetVerifier(
        new DefaultJWTClaimsVerifier<>(
            settings.audience(), exact.build(), new HashSet<>(Set.of("exp"))));
  }

  /** Throws a {@link Problem} for a token that is not accepted. */
  public Caller verify(String token) {
    Verified known = verified.getIfPresent(token);
    if (known == null) {
      known = check(token);
      verified.put(token, known);
    }
    if (!Instant.now().isBefore(known.expires())) {
      throw rejected("it expired at " + known.expires());
    }
    return known.caller();
  }

  private Verified check(String token) {
    if (!FORM.matcher(token).matches()) {
      throw rejected("it is not a JWT");
    }
    JWTClaimsSet claims;
    try {
      claims = processor.process(token, null);
    } catch (KeySourceException e) {
      throw Problem.unavailable(
          "The issuer's keys cannot be fetched, so the token cannot be checked. Try again.");
    } catch (BadJOSEException | JOSEException e) {
      throw rejected(Problem.quoted(String.valueOf(e.getMessage())));
    } catch (ParseException | RuntimeException e) {
      throw rejected("it is not a JWT");
    }
    if (claims.getExpirationTime() == null) {
      throw rejected("it has no expiry");
    }
    return new Verified(callers.from(claims.getClaims()), claims.getExpirationTime().toInstant());
  }

  static Problem rejected(String why) {
    return new Problem(401, "Unauthenticated", "The token is not accepted: " + why + ".");
  }
}
