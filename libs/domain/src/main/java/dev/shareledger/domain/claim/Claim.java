package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An allocated claim.
 *
 * @param node where it was placed; null if it asks for no device, or was adopted without one node
 * @param reach where it can be used; null if that is only its node
 * @param version the position of the event that last changed it
 */
public record Claim(
    String namespace,
    String name,
    String uid,
    Map<String, String> labels,
    ClaimSpec spec,
    @Nullable String node,
    List<Share> shares,
    Instant allocatedAt,
    long version,
    @Nullable Reach reach,
    @Sparse List<AllocatedConfig> config,
    @Sparse boolean adopted) {
  public Claim {
    labels = Sorted.copyOf(labels);
    shares = List.copyOf(shares);
    config = List.copyOf(config);
  }

  /** A claim that the ledger placed on one node's own devices, without config. */
  public Claim(
      String namespace,
      String name,
      String uid,
      Map<String, String> labels,
      ClaimSpec spec,
      @Nullable String node,
      List<Share> shares,
      Instant allocatedAt,
      long version) {
    this(
        namespace,
        name,
        uid,
        labels,
        spec,
        node,
        shares,
        allocatedAt,
        version,
        null,
        List.of(),
        false);
  }
}
