package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.value.Stamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shares are charged no more.
 *
 * @param cause null if their claim was deleted and all of it went at once. Otherwise an {@link
 *     AllocationEnded} came first, and others of its shares may still be charged.
 */
public record ShareReleased(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    List<Freed> shares,
    List<Charge> charges,
    Charging.Basis basis,
    @Nullable EndCause cause)
    implements AllocationEvent, Charging {

  public ShareReleased {
    shares = List.copyOf(shares);
    charges = List.copyOf(charges);
  }

  public ShareReleased(
      String namespace,
      String claim,
      String uid,
      @Nullable String node,
      List<Freed> shares,
      List<Charge> charges,
      Charging.Basis basis) {
    this(namespace, claim, uid, node, shares, charges, basis, null);
  }

  /** A share that has ended, and where it was. */
  public record Freed(
      String id, String driver, String pool, String device, @Nullable String deviceUuid) {
    static Freed of(Share share) {
      return new Freed(
          share.id(), share.driver(), share.pool(), share.device(), share.deviceUuid());
    }
  }

  public static ShareReleased of(Claim claim) {
    return of(claim, claim.charged(), null);
  }

  /** Takes the shares as they are charged. */
  public static ShareReleased of(Claim claim, List<Share> shares, @Nullable EndCause cause) {
    return of(claim, shares, cause, Charging.Basis.DECIDED);
  }

  public static ShareReleased of(
      Claim claim, List<Share> shares, @Nullable EndCause cause, Charging.Basis basis) {
    return new ShareReleased(
        claim.namespace(),
        claim.name(),
        claim.uid(),
        claim.node(),
        shares.stream().map(Freed::of).toList(),
        Charge.of(shares).stream().map(Charge::ended).toList(),
        basis,
        cause);
  }

  @Override
  public Claim after(Claim before, Stamp stamp) {
    Map<String, Life> lives = new HashMap<>(before.course().lives());
    shares.forEach(freed -> lives.put(freed.id(), before.lifeOf(before.share(freed.id())).ended()));
    return before.changed(
        before.course().withShares(lives, before.course().statuses()), stamp.position());
  }
}
