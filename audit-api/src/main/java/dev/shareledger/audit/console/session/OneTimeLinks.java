package dev.shareledger.audit.console.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shareledger.audit.console.page.Link;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Ways in to a dev server, which has no identity provider. */
public final class OneTimeLinks {
  private static final Duration LIFE = Duration.ofHours(12);

  private final SecureRandom random = new SecureRandom();
  private final Cache<String, String> tokens =
      Caffeine.newBuilder()
          .maximumSize(1_000)
          .expireAfterWrite(LIFE)
          .executor(Runnable::run)
          .build();

  /** The path of a link that signs in with this token, and leads to a cluster if one is named. */
  public String create(String token, @Nullable String cluster) {
    byte[] bytes = new byte[18];
    random.nextBytes(bytes);
    String code = Base64.getUrlEncoder().encodeToString(bytes);
    tokens.put(code, token);
    return Link.to("/console/-/enter").with("code", code).with("cluster", cluster).url();
  }

  Optional<String> spend(String code) {
    return Optional.ofNullable(tokens.asMap().remove(code));
  }
}
