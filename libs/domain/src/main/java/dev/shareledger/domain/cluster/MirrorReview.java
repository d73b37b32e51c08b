package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.share.Step;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Holds a mirrored claim or pod against the rest of the cluster. Kinds arrive on separate watches,
 * so an anomaly is recorded only once it has outlasted their skew while the feed was current.
 */
final class MirrorReview {
  private final Intake intake;
  private final ClusterState state;
  private final MirrorBook book;
  private final Feed feed;
  private final Suspicions suspicions;

  MirrorReview(Intake intake) {
    this.intake = intake;
    this.state = intake.state();
    this.book = state.mirrorBook();
    this.feed = requireNonNull(intake.mirror().feed());
    this.suspicions = new Suspicions(state, feed);
  }

  void review(ObjectRef object) {
    Claim claim =
        object.kind().equals(ObjectRef.CLAIM)
            ? state.claims().find(requireNonNull(object.namespace()), object.name())
            : null;
    Pod pod = object.kind().equals(ObjectRef.POD) ? state.pods().find(object.key()) : null;
    if (claim != null) {
      followNode(claim);
      followSlices(requireNonNull(state.claims().findGrant(claim.grant())));
    }
    settle(
        object,
        claim != null ? suspicions.of(claim) : pod != null ? suspicions.of(pod) : List.of());
  }

  private void followNode(Claim claim) {
    boolean dead = suspicions.isDead(claim.node());
    Instant lostAt =
        dead
            ? requireNonNullElse(suspicions.lostSince(requireNonNull(claim.node())), intake.now())
            : null;
    record(
        dead ? Step.UNKNOWN : Step.RECOVERED,
        claim,
        claim.shares().stream()
            .filter(share -> (claim.lifeOf(share).lostAt() != null) != dead)
            .map(
                share ->
                    ShareChanged.Change.of(
                        share, claim.lifeOf(share).edit(life -> life.lostAt = lostAt)))
            .toList());
  }

  /** A device that is held whole is charged all that it has, which only its slice tells. */
  private void followSlices(Claim claim) {
    List<ShareChanged.Change> changes = new ArrayList<>();
    for (Share share : claim.shares()) {
      boolean unsized =
          share.policyVersion() == Share.UNKNOWN_VERSION && !share.shared() && !share.adminAccess();
      DeviceIndex.Published published = unsized ? state.index().find(share.deviceId()) : null;
      if (published != null && !published.device().capacity().isEmpty()) {
        Map<String, Quantity> granted = new HashMap<>();
        published
            .device()
            .capacity()
            .forEach((name, capacity) -> granted.put(name, capacity.value()));
        changes.add(
            ShareChanged.Change.of(
                share.sized(new Size(share.requested(), granted, published.sliceVersion())),
                claim.lifeOf(share)));
      }
    }
    record(Step.RESIZED, claim, changes);
  }

  private void record(Step step, Claim claim, List<ShareChanged.Change> changes) {
    // One at a time, since an event of all of them could be too large.
    changes.forEach(
        change ->
            intake.record(
                ShareChanged.of(
                    step,
                    requireNonNull(state.claims().findGrant(claim.grant())),
                    List.of(change),
                    Charging.Basis.OBSERVED)));
  }

  private void settle(ObjectRef object, List<Suspicions.Suspicion> found) {
    Map<Anomaly.Kind, Instant> waiting = new EnumMap<>(Anomaly.Kind.class);
    Set<Anomaly.Kind> over = EnumSet.complementOf(EnumSet.of(Anomaly.Kind.UNREADABLE));
    Instant next = null;
    for (Suspicions.Suspicion suspicion : found) {
      Anomaly recorded = intake.mirror().find(object, suspicion.kind());
      Instant noticed = book.suspected(object).getOrDefault(suspicion.kind(), intake.now());
      Instant since =
          recorded != null ? recorded.since() : requireNonNullElse(suspicion.since(), noticed);
      Anomaly anomaly =
          new Anomaly(suspicion.kind(), object, suspicion.detail(), suspicion.facts(), since);
      over.remove(suspicion.kind());
      Instant ripeAt = ripeAt(suspicion, noticed);
      if (recorded == null && !isRipe(suspicion, ripeAt)) {
        waiting.put(suspicion.kind(), noticed);
        next = Times.earlier(next, ripeAt);
      } else if (!anomaly.equals(recorded)) {
        intake.record(new AnomalyChanged(anomaly, true));
      }
    }
    over.stream()
        .map(kind -> intake.mirror().find(object, kind))
        .filter(Objects::nonNull)
        .forEach(old -> intake.record(new AnomalyChanged(old, false)));
    book.suspect(object, waiting, next);
  }

  private Instant ripeAt(Suspicions.Suspicion suspicion, Instant noticed) {
    Instant quiet =
        Collections.max(List.of(noticed, requireNonNullElse(feed.currentSince(), noticed)))
            .plusSeconds(feed.skewSeconds());
    return Collections.max(List.of(quiet, dueAt(suspicion)));
  }

  private static Instant dueAt(Suspicions.Suspicion suspicion) {
    Instant since = suspicion.since();
    return since == null || suspicion.allowed().isZero()
        ? Instant.EPOCH
        : since.plus(suspicion.allowed());
  }

  private boolean isRipe(Suspicions.Suspicion suspicion, Instant ripeAt) {
    return suspicion.kind() == Anomaly.Kind.NEGATIVE_AMOUNT
        || (feed.completedAt() != null && Times.hasCome(dueAt(suspicion), feed.completedAt()))
        || (feed.currentSince() != null && Times.hasCome(ripeAt, book.vouchedUntil()));
  }
}
