package dev.shareledger.mirror.watch;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * A digest of what the ledger was last told of each object. A second list then sends only what
 * changed, and is done before the version that it was read at can expire too.
 */
final class Sent {
  private final Map<String, Long> digests = new HashMap<>();
  private final MessageDigest sha;

  Sent() {
    try {
      sha = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Whether this differs from what was sent, which it then counts as. */
  boolean isNews(String key, byte[] json) {
    Long digest = ByteBuffer.wrap(sha.digest(json)).getLong();
    return !digest.equals(digests.put(key, digest));
  }

  void forget(String key) {
    digests.remove(key);
  }

  void keepOnly(Set<String> keys) {
    digests.keySet().retainAll(keys);
  }
}
