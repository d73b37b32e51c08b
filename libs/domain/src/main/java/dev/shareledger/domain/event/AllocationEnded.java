package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An allocation is its claim's no more, and the claim's name is free. This frees no share: each has
 * its own release. With the cause {@code Migrated}, the migration's target takes its place. For one
 * that has ended already, it says that the claim is no longer kept for reading.
 *
 * @param grant the position at which it was allocated
 * @param keptUntil how long the claim can be read although it holds nothing
 */
public record AllocationEnded(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    long grant,
    List<ShareReleased.Freed> shares,
    EndCause cause,
    @Nullable String detail,
    @Nullable Instant keptUntil)
    implements AllocationEvent.OfGrant {

  public AllocationEnded {
    shares = List.copyOf(shares);
  }

  public static AllocationEnded of(
      Claim claim, EndCause cause, @Nullable String detail, @Nullable Instant keptUntil) {
    return new AllocationEnded(
        claim.namespace(),
        claim.name(),
        claim.uid(),
        claim.node(),
        claim.grant(),
        claim.shares().stream().map(ShareReleased.Freed::of).toList(),
        cause,
        detail,
        keptUntil);
  }

  @Override
  public Claim after(Claim before, Stamp stamp) {
    Course.Ending first = before.course().ending();
    Course.Ending ending =
        first == null
            ? new Course.Ending(cause, detail, stamp.time(), keptUntil)
            : new Course.Ending(first.cause(), first.detail(), first.at(), keptUntil);
    return before.changed(before.course().withEnding(ending), stamp.position());
  }
}
