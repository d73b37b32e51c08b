package dev.shareledger.domain.claim;

import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;

/**
 * Roughly the bytes of memory that a live claim takes. The same on every machine, since it decides.
 */
final class Footprint {
  private static final int CLAIM = 768;
  private static final int PART = 384;
  private static final int TEXT = 96;

  private Footprint() {}

  static long of(Claim claim) {
    long bytes = CLAIM + of(claim.labels().keySet()) + of(claim.labels().values());
    for (DeviceRequest request : claim.spec().requests()) {
      bytes += PART + of(request.selectors()) + of(request.capacity().keySet());
    }
    for (Constraint constraint : claim.spec().constraints()) {
      bytes += PART + of(constraint.requests());
    }
    for (Share share : claim.shares()) {
      bytes += PART + of(share.requested().keySet()) + of(share.granted().keySet());
    }
    return bytes;
  }

  private static long of(Iterable<String> texts) {
    long bytes = 0;
    for (String text : texts) {
      bytes += TEXT + text.length();
    }
    return bytes;
  }
}
