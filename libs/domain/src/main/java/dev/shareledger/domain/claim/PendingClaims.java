package dev.shareledger.domain.claim;

import dev.shareledger.domain.value.Page;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The claims of one cluster that are kept without shares. */
public final class PendingClaims {
  private final NavigableMap<String, PendingClaim> claims = new TreeMap<>();

  public @Nullable PendingClaim find(String namespace, String name) {
    return claims.get(namespace + "/" + name);
  }

  /** The claims of one namespace, or of all, that follow the key {@code after}. */
  public Page<PendingClaim> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, claims);
  }

  public List<PendingClaim> all() {
    return List.copyOf(claims.values());
  }

  public int size() {
    return claims.size();
  }

  /** How many of them are in the queue. */
  public int queued() {
    return 0;
  }
}
