package dev.shareledger.domain.claim;

import dev.shareledger.domain.value.Page;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The claims of one cluster that are kept without shares. */
public final class PendingClaims {
  private final NavigableMap<String, PendingClaim> claims = new TreeMap<>();
  private final ClaimQueue queue = new ClaimQueue();
  private final Footprint footprint = new Footprint();

  public @Nullable PendingClaim find(String namespace, String name) {
    return claims.isEmpty() ? null : claims.get(Claims.key(namespace, name));
  }

  /** The claims of one namespace, or of all, that follow the key {@code after}. */
  public Page<PendingClaim> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, claims);
  }

  /** Only here do tickets say how often they have been overtaken. */
  public List<PendingClaim> all() {
    SortedMap<String, PendingClaim> all = new TreeMap<>(claims);
    queue.forEachFirst(first -> all.put(keyOf(first), first));
    return List.copyOf(all.values());
  }

  public int size() {
    return claims.size();
  }

  /** How many of them are in the queue. */
  public int queued() {
    return queue.size();
  }

  public ClaimQueue queue() {
    return queue;
  }

  public Footprint footprint() {
    return footprint;
  }

  public void add(PendingClaim claim) {
    Ticket ticket = claim.ticket();
    PendingClaim kept =
        ticket == null ? claim : withEarmark(claim, ticket.earmark(), claim.version());
    if (claims.putIfAbsent(keyOf(claim), kept) != null) {
      throw new IllegalStateException("claim " + keyOf(claim) + " is pending twice");
    }
    footprint.count(
        claim.claim().namespace(), Footprint.of(claim.claim().labels(), claim.claim().spec()));
    if (ticket != null) {
      queue.add(kept, ticket.overtaken());
    }
  }

  /** Takes a claim as {@link #find} gave it. */
  public void remove(PendingClaim claim) {
    claims.remove(keyOf(claim));
    footprint.count(
        claim.claim().namespace(), -Footprint.of(claim.claim().labels(), claim.claim().spec()));
    if (claim.ticket() != null) {
      queue.remove(claim);
    }
  }

  public void earmark(PendingClaim claim, @Nullable Earmark earmark, long version) {
    PendingClaim changed = withEarmark(claim, earmark, version);
    claims.put(keyOf(claim), changed);
    queue.replace(changed);
  }

  private static PendingClaim withEarmark(
      PendingClaim claim, @Nullable Earmark earmark, long version) {
    return new PendingClaim(
        claim.claim(), claim.requireTicket().with(0, earmark), claim.createdAt(), version);
  }

  private static String keyOf(PendingClaim claim) {
    return Claims.key(claim.claim().namespace(), claim.claim().name());
  }
}
