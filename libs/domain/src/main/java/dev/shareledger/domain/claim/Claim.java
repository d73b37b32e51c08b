package dev.shareledger.domain.claim;

import dev.shareledger.domain.value.Sorted;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An allocated claim.
 *
 * @param node where its devices are; null only if it asks for none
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
    long version) {
  public Claim {
    labels = Sorted.copyOf(labels);
    shares = List.copyOf(shares);
  }
}
