package dev.shareledger.domain.claim;

import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The next thing that happens to an allocation if nobody acts. Meeting it must remove it.
 *
 * @param share null if it is about all of the allocation
 */
public record Deadline(Instant at, Kind kind, @Nullable Share share) {
  /** What is due. */
  public enum Kind {
    EXPIRE,
    EVICT,
    ABORT_MIGRATION,
    FORGET,
    RETRY,
    REVERT,
    BIND,
    ENFORCE,
    USE,
    LEAK
  }

  /** Null if there is none. */
  public static @Nullable Deadline of(Claim claim) {
    Course course = claim.course();
    List<Deadline> all = new ArrayList<>(0);
    if (course.ending() != null) {
      add(all, course.ending().keptUntil(), Kind.FORGET, null);
    } else {
      add(all, course.expiry() == null ? null : course.expiry().at(), Kind.EXPIRE, null);
      add(all, course.eviction() == null ? null : course.eviction().at(), Kind.EVICT, null);
      add(
          all,
          course.migration() == null ? null : course.migration().until(),
          Kind.ABORT_MIGRATION,
          null);
    }
    for (Share share : claim.held()) {
      Life life = claim.lifeOf(share);
      if (life.releasingSince() != null) {
        add(all, life.leakAt(), Kind.LEAK, share);
      } else if (life.lostAt() == null) {
        // A driver that cannot be heard is not held to its times.
        addForDriver(all, share, life, claim.allocatedAt());
      }
    }
    return all.isEmpty() ? null : Collections.min(all, Comparator.comparing(Deadline::at));
  }

  private static void addForDriver(List<Deadline> all, Share share, Life life, Instant granted) {
    Resize resize = life.resize();
    add(all, life.retryAt(), Kind.RETRY, share);
    add(all, resize == null ? null : resize.until(), Kind.REVERT, share);
    ShareTerms terms = share.termsOrNone();
    if (terms.bindingSeconds() != null && !life.bound()) {
      add(all, granted.plusSeconds(terms.bindingSeconds()), Kind.BIND, share);
    }
    if (terms.enforceSeconds() != null
        && !life.held()
        && !life.flags().contains(Flag.NEVER_ENFORCED)) {
      add(all, granted.plusSeconds(terms.enforceSeconds()), Kind.ENFORCE, share);
    }
    if (terms.useSeconds() != null && !life.used() && !life.flags().contains(Flag.NEVER_USED)) {
      add(all, granted.plusSeconds(terms.useSeconds()), Kind.USE, share);
    }
  }

  private static void add(
      List<Deadline> all, @Nullable Instant at, Kind kind, @Nullable Share share) {
    if (at != null) {
      all.add(new Deadline(at, kind, share));
    }
  }

  /** When the first of its drivers that stop by themselves has surely done so; null for never. */
  static @Nullable Instant ofSelfStop(Claim claim) {
    Instant first = null;
    for (Life life : claim.course().lives().values()) {
      first = Times.earlier(first, life.freeAt());
    }
    return first;
  }
}
