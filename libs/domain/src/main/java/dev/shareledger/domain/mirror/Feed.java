package dev.shareledger.domain.mirror;

import dev.shareledger.domain.value.Sparse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a mirror, or one snapshot. Only the newest is heard, so two cannot interleave.
 *
 * @param id empty once the log has gone on under a new origin, and may lack what was fed
 * @param unknownFields those that Kubernetes has sent and this release does not know
 * @param skewSeconds how long a finding must hold before it counts
 * @param currentSince from when it has missed nothing; null while it lists, and in a gap
 * @param gap the one that is open, if any
 * @param settled the findings that began by then have outlasted the skew, whatever followed
 */
public record Feed(
    String id,
    Source source,
    @Sparse List<String> unknownFields,
    long skewSeconds,
    @Nullable Instant currentSince,
    @Nullable FeedGap gap,
    @Nullable Instant settled,
    @Sparse boolean ended) {

  /**
   * What is mirrored.
   *
   * @param kubernetes its version
   * @param identity the UID of its namespace {@code kube-system}
   * @param missing the kinds that are not mirrored
   */
  public record Source(
      @Sparse boolean snapshot,
      @Nullable String kubernetes,
      @Nullable String identity,
      @Sparse List<String> missing) {
    public Source {
      missing = missing.stream().distinct().sorted().toList();
    }
  }

  public Feed {
    unknownFields = unknownFields.stream().distinct().sorted().toList();
  }

  public boolean covers(String kind) {
    return !source.missing().contains(kind);
  }

  /** Half of the skew, so that a gap is on record before a finding from within it could count. */
  public Duration patience() {
    return Duration.ofSeconds(skewSeconds).dividedBy(2);
  }

  /** The findings that began by this time count at the given one. Null if none do. */
  public @Nullable Instant horizon(Instant at) {
    Instant outlasted = at.minusSeconds(skewSeconds);
    boolean later = settled == null || outlasted.isAfter(settled);
    return currentSince != null && !outlasted.isBefore(currentSince) && later ? outlasted : settled;
  }

  /** When its snapshot was loaded whole; null if it was not, or is none. */
  public @Nullable Instant completedAt() {
    return ended && source.snapshot() ? settled : null;
  }

  public Feed interrupted(FeedGap by) {
    return new Feed(id, source, unknownFields, skewSeconds, null, by, horizon(by.from()), ended);
  }

  public Feed current(Instant now) {
    return new Feed(id, source, unknownFields, skewSeconds, now, null, settled, ended);
  }

  public Feed knowing(List<String> fields, long skew) {
    return new Feed(id, source, fields, skew, currentSince, gap, settled, ended);
  }

  /** No later look can confirm what a snapshot shows, so all of it counts at once. */
  public Feed end(Instant now) {
    return new Feed(
        id, source, unknownFields, skewSeconds, null, gap, source.snapshot() ? now : settled, true);
  }

  public Feed disowned() {
    return new Feed("", source, unknownFields, skewSeconds, currentSince, gap, settled, ended);
  }
}
