package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.DeviceStatus;
import java.util.HashMap;
import java.util.Map;

/** Roughly the bytes of memory that claims take. The same on every machine, since it decides. */
public final class Footprint {
  private static final int CLAIM = 768;
  private static final int PART = 384;
  private static final int TEXT = 96;

  private final Map<String, Long> byNamespace = new HashMap<>();
  private long bytes;

  Footprint() {}

  public long bytes() {
    return bytes;
  }

  public long bytesIn(String namespace) {
    return byNamespace.getOrDefault(namespace, 0L);
  }

  void count(String namespace, long change) {
    bytes += change;
    byNamespace.merge(namespace, change, (old, more) -> old + more == 0 ? null : old + more);
  }

  public static long of(Claim claim) {
    long bytes = of(claim.labels(), claim.spec());
    for (Share share : claim.shares()) {
      bytes += PART + of(share.requested().keySet()) + of(share.granted().keySet());
      for (CounterSet set : share.counters()) {
        bytes += of(set.counters().keySet());
      }
    }
    bytes += 2L * PART * claim.course().lives().size();
    for (DeviceStatus status : claim.course().statuses().values()) {
      bytes += PART + status.toString().length();
    }
    for (AllocatedConfig config : claim.config()) {
      bytes += PART + config.opaque().parameters().length();
    }
    return bytes;
  }

  static long of(Map<String, String> labels, ClaimSpec spec) {
    long bytes = CLAIM + of(labels.keySet()) + of(labels.values());
    for (DeviceRequest request : spec.requests()) {
      bytes +=
          PART * (1L + request.tolerations().size())
              + of(request.selectors())
              + of(request.capacity().keySet());
    }
    for (Constraint constraint : spec.constraints()) {
      bytes += PART + of(constraint.requests());
    }
    for (ClaimSpec.Config config : spec.config()) {
      bytes += PART + of(config.requests()) + config.opaque().parameters().length();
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
