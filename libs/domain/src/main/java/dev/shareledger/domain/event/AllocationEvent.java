package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.value.Stamp;
import org.jspecify.annotations.Nullable;

/** An event that changes one allocation after its grant. */
public sealed interface AllocationEvent extends Event
    permits ShareReleased, AllocationEvent.OfGrant {
  /** One that names its allocation by the position of its grant. */
  sealed interface OfGrant extends AllocationEvent
      permits ShareChanged, AllocationEnded, ClaimRenewed, EvictionSet {
    long grant();
  }

  String namespace();

  String claim();

  String uid();

  @Nullable String node();

  /** The allocation as it stands once this event is applied. */
  Claim after(Claim before, Stamp stamp);

  @Override
  default String tenant() {
    return namespace();
  }

  @Override
  default String subject() {
    return Subjects.ofClaim(namespace(), claim());
  }
}
