package dev.shareledger.domain.event;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim stays as it is, although it was to be resized or migrated.
 *
 * @param shares the ShareIDs that it holds
 * @param requests the amounts that were asked for, by request
 */
public record ResizeRefused(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    List<String> shares,
    Map<String, Map<String, Quantity>> requests,
    @Sparse boolean migration,
    Refusal refusal)
    implements Event {
  public ResizeRefused {
    shares = List.copyOf(shares);
    requests = Sorted.copyOf(requests);
  }

  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(namespace, claim);
  }
}
