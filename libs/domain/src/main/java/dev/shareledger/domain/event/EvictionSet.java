package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.value.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * From now on this taint, and no other, is the first that will end an allocation.
 *
 * @param eviction null if none will any more
 */
public record EvictionSet(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    long grant,
    Course.@Nullable Eviction eviction)
    implements AllocationEvent.OfGrant {
  @Override
  public Claim after(Claim before, Stamp stamp) {
    return before.changed(before.course().withEviction(eviction), stamp.position());
  }
}
