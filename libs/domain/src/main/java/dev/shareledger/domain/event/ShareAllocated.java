package dev.shareledger.domain.event;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Stamp;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim was given all of its shares. They are one event, so that no reader can see half a grant.
 *
 * @param claim with its UID filled in
 * @param reach where it can be used; null if that is only its node
 * @param queuedAt the position of the event that queued it, if it waited
 * @param pinned whether it was asked for on this node, or beside other claims
 * @param migration null unless the claim holds other shares, whose place these are to take
 */
public record ShareAllocated(
    ClaimDraft claim,
    @Nullable String node,
    List<Share> shares,
    List<Charge> charges,
    Charging.Basis basis,
    @Nullable Reach reach,
    @Sparse List<AllocatedConfig> config,
    @Sparse int priority,
    @Nullable Long queuedAt,
    @Sparse boolean pinned,
    Course.@Nullable Migration migration)
    implements Event, Charging {
  public ShareAllocated {
    requireNonNull(claim.uid(), "an allocated claim has a UID");
    shares = List.copyOf(shares);
    charges = List.copyOf(charges);
    config = List.copyOf(config);
  }

  public ShareAllocated(
      ClaimDraft claim,
      @Nullable String node,
      List<Share> shares,
      List<Charge> charges,
      Charging.Basis basis,
      @Nullable Reach reach,
      List<AllocatedConfig> config,
      int priority,
      @Nullable Long queuedAt) {
    this(claim, node, shares, charges, basis, reach, config, priority, queuedAt, false, null);
  }

  /** A grant at once, of one node's own devices, without config. */
  public ShareAllocated(
      ClaimDraft claim,
      @Nullable String node,
      List<Share> shares,
      List<Charge> charges,
      Charging.Basis basis) {
    this(claim, node, shares, charges, basis, null, List.of(), 0, null);
  }

  /** The claim as it stands once this event is applied. */
  public Claim toClaim(Stamp stamp) {
    Long ttl = claim.ttlSeconds();
    Course.Expiry expiry =
        ttl == null ? null : new Course.Expiry(ttl, stamp.time().plusSeconds(ttl));
    return new Claim(
        claim.namespace(),
        claim.name(),
        requireNonNull(claim.uid()),
        claim.labels(),
        claim.spec(),
        node,
        shares,
        stamp.time(),
        stamp.position(),
        reach,
        config,
        basis == Charging.Basis.ADOPTED,
        new Course(
            stamp.position(),
            priority,
            pinned,
            claim.requeues(),
            expiry,
            migration,
            null,
            null,
            Map.of(),
            Map.of()));
  }

  @Override
  public String tenant() {
    return claim.namespace();
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(claim.namespace(), claim.name());
  }
}
