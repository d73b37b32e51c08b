package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.value.Stamp;
import org.jspecify.annotations.Nullable;

/** A claim's time to live starts again. */
public record ClaimRenewed(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    long grant,
    Course.Expiry expiry)
    implements AllocationEvent.OfGrant {
  @Override
  public Claim after(Claim before, Stamp stamp) {
    return before.changed(before.course().withExpiry(expiry), stamp.position());
  }
}
