package dev.shareledger.command.forward;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shareledger.store.log.Leases;
import dev.shareledger.store.log.Replicas;
import java.time.Duration;
import java.util.Optional;

/** Who owns each cluster, as the database said a moment ago. */
final class Owners {
  static final Duration REMEMBERED = Duration.ofMillis(500);

  private final LoadingCache<String, Optional<Replicas.Peer>> known;

  Owners(Replicas replicas) {
    known =
        Caffeine.newBuilder()
            .maximumSize(Leases.MAX_CLUSTERS)
            .expireAfterWrite(REMEMBERED)
            .executor(Runnable::run)
            .build(replicas::ownerOf);
  }

  /** Empty if no other replica does. */
  Optional<Replicas.Peer> of(String cluster) {
    Optional<Replicas.Peer> peer = known.get(cluster);
    if (peer.isEmpty()) {
      // A cluster without an owner is about to get one.
      forget(cluster);
    }
    return peer;
  }

  void forget(String cluster) {
    known.invalidate(cluster);
  }
}
