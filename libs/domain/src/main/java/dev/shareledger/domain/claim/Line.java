package dev.shareledger.domain.claim;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.request.ClaimSpec;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Waiting claims that are alike, oldest first. While the first does not fit, none of the others is
 * tried.
 */
public final class Line {
  /** All that decides whether a claim fits. */
  public record Shape(String namespace, ClaimSpec spec, @Nullable String node, int priority) {
    static Shape of(PendingClaim claim) {
      Ticket ticket = claim.requireTicket();
      return new Shape(
          claim.claim().namespace(), claim.claim().spec(), ticket.node(), ticket.priority());
    }
  }

  private final NavigableMap<Long, PendingClaim> byPosition = new TreeMap<>();
  private @Nullable PendingClaim first;
  private int overtaken;

  Line() {}

  /** Null once the line has ended. */
  public @Nullable PendingClaim first() {
    return first;
  }

  public @Nullable PendingClaim after(PendingClaim claim) {
    Map.Entry<Long, PendingClaim> next = byPosition.higherEntry(claim.requireTicket().position());
    return next == null ? null : next.getValue();
  }

  /** How many claims that rank behind the first have been granted since it became the first. */
  public int overtaken() {
    return overtaken;
  }

  Ticket firstTicket() {
    return requireNonNull(first).requireTicket();
  }

  void overtake(int times) {
    overtaken = (int) Math.min(Integer.MAX_VALUE, (long) overtaken + times);
  }

  void put(PendingClaim claim) {
    byPosition.put(claim.requireTicket().position(), claim);
    first = byPosition.firstEntry().getValue();
  }

  void remove(PendingClaim claim) {
    long position = claim.requireTicket().position();
    if (position == byPosition.firstKey()) {
      overtaken = 0;
    }
    byPosition.remove(position);
    first = byPosition.isEmpty() ? null : byPosition.firstEntry().getValue();
  }
}
