package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Stamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some shares of one allocation took a step. Each is given whole, as it stands afterwards.
 *
 * @param grant the position at which they were allocated
 * @param charges only those that change
 */
public record ShareChanged(
    Step step,
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    long grant,
    List<Change> shares,
    List<Charge> charges,
    Charging.Basis basis)
    implements AllocationEvent.OfGrant, Charging {

  public ShareChanged {
    shares = List.copyOf(shares);
    charges = List.copyOf(charges);
  }

  /**
   * One share, and where it is.
   *
   * @param status null if it is as it was
   */
  public record Change(
      String id,
      String driver,
      String pool,
      String device,
      @Nullable String deviceUuid,
      ShareState state,
      Size size,
      Life life,
      @Nullable DeviceStatus status) {
    public static Change of(Share share, Life life) {
      return of(share, life, null);
    }

    public static Change of(Share share, Life life, @Nullable DeviceStatus status) {
      return new Change(
          share.id(),
          share.driver(),
          share.pool(),
          share.device(),
          share.deviceUuid(),
          life.state(),
          share.size(),
          life,
          status);
    }
  }

  public static ShareChanged of(Step step, Claim claim, List<Change> changes) {
    return of(step, claim, changes, Charging.Basis.DECIDED);
  }

  public static ShareChanged of(
      Step step, Claim claim, List<Change> changes, Charging.Basis basis) {
    List<Charge> charges =
        Charge.between(claim.charged(), changed(claim, changes, claim.version()).charged());
    return new ShareChanged(
        step,
        claim.namespace(),
        claim.name(),
        claim.uid(),
        claim.node(),
        claim.grant(),
        changes,
        charges,
        basis);
  }

  @Override
  public Claim after(Claim before, Stamp stamp) {
    return changed(before, shares, stamp.position());
  }

  private static Claim changed(Claim before, List<Change> changes, long position) {
    List<Share> shares = new ArrayList<>(before.shares());
    Map<String, Life> lives = new HashMap<>(before.course().lives());
    Map<String, DeviceStatus> statuses = new HashMap<>(before.course().statuses());
    for (Change change : changes) {
      Share share = before.share(change.id());
      if (before.lifeOf(share).freed()) {
        throw new IllegalStateException("share " + share.id() + " has been freed");
      }
      shares.set(before.shares().indexOf(share), share.sized(change.size()));
      lives.put(change.id(), change.life());
      if (change.status() != null) {
        statuses.put(change.id(), change.status());
      }
    }
    return before.changed(shares, before.course().withShares(lives, statuses), position);
  }
}
