package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.Mirror;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.value.Schedule;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies the events of a mirror, and says what it asks for by itself. A state that has just been
 * loaded reviews everything once, and waits for its feed afresh.
 */
final class MirrorBook {
  private static final int REVIEWS_AT_A_TIME = 256;

  private final ClusterState state;
  private final Mirror mirror = new Mirror();
  private final NavigableSet<ObjectRef> unreviewed = new TreeSet<>();
  private final Map<ObjectRef, Map<Anomaly.Kind, Instant>> suspected = new HashMap<>();
  private final Schedule<ObjectRef> ripening = new Schedule<>();
  private final Set<String> repelling = new HashSet<>();
  private boolean allUnreviewed = true;
  private @Nullable Instant loadedAt;
  private @Nullable Instant heardAt;

  MirrorBook(ClusterState state) {
    this.state = state;
  }

  Mirror mirror() {
    return mirror;
  }

  /** How many pods on nodes keep others away. */
  int repelling() {
    return repelling.size();
  }

  private void noteRepelling(Pod pod, boolean present) {
    Sighting sighting = pod.observed();
    if (present
        && sighting != null
        && pod.occupies()
        && sighting.unjudged().contains(Sighting.ANTI_AFFINITY)) {
      repelling.add(pod.key());
    } else {
      repelling.remove(pod.key());
    }
  }

  /** Must come after the pods. */
  void restore(ClusterImage.Mirrored image) {
    state.pods().all().forEach(pod -> noteRepelling(pod, true));
    mirror.setFeed(image.feed());
    image.users().forEach(mirror::setUsers);
    image.anomalies().forEach(anomaly -> mirror.set(anomaly, true));
  }

  ClusterImage.Mirrored image() {
    return new ClusterImage.Mirrored(mirror.feed(), mirror.allUsers(), mirror.anomalies());
  }

  /** Takes every event, once the other parts have. */
  void apply(Event event) {
    if (event instanceof PodChanged changed) {
      noteRepelling(changed.pod(), changed.step() != PodChanged.Step.DELETED);
    }
    Feed feed = mirror.feed();
    if (event instanceof FeedChanged changed) {
      mirror.setFeed(changed.feed());
      allUnreviewed |=
          changed.step() == FeedChanged.Step.FEED_STARTED
              || changed.step() == FeedChanged.Step.FEED_ENDED;
    } else if (event instanceof OriginChanged && feed != null) {
      mirror.setFeed(feed.disowned());
    } else if (event instanceof ClaimReserved reserved) {
      mirror.setUsers(reserved.users());
      review(reserved.users().ref());
    } else if (event instanceof AnomalyChanged changed) {
      mirror.set(changed.anomaly(), changed.present());
      mirror.claimsOf(changed.anomaly().object()).forEach(this::review);
    } else if (event instanceof ShareReleased || event instanceof AllocationEnded) {
      ObjectRef claim =
          ObjectRef.ofClaim(
              ((AllocationEvent) event).namespace(), ((AllocationEvent) event).claim());
      mirror.dropUsers(claim);
      review(claim);
    } else if (!allUnreviewed) {
      follow(event);
    }
  }

  private void follow(Event event) {
    if (event instanceof ShareAllocated grant) {
      review(ObjectRef.ofClaim(grant.tenant(), grant.claim().name()));
    } else if (event instanceof PodChanged changed) {
      ObjectRef pod = new ObjectRef(ObjectRef.POD, changed.pod().key());
      review(pod);
      mirror.claimsOf(pod).forEach(this::review);
    } else if (event instanceof NodeChanged changed) {
      reviewNode(changed.node());
    } else if (event instanceof ObjectDeleted<?> deleted && deleted.object() instanceof Node node) {
      reviewNode(node.name());
    } else if (event instanceof ObjectApplied<?> applied && applied.object() instanceof Node node) {
      reviewNode(node.name());
    } else if (event instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      slice
          .devices()
          .forEach(
              device ->
                  state
                      .claims()
                      .holdersOf(new DeviceId(slice.driver(), slice.pool().name(), device.name()))
                      .forEach(this::review));
    }
    allUnreviewed = event instanceof ClusterConfigured;
  }

  private void reviewNode(String node) {
    state.claims().onNode(node).forEach(this::review);
    state.pods().onNode(node).forEach(pod -> review(new ObjectRef(ObjectRef.POD, pod.key())));
  }

  private void review(Claim claim) {
    review(ObjectRef.ofClaim(claim.namespace(), claim.name()));
  }

  private void review(ObjectRef object) {
    if (!allUnreviewed) {
      unreviewed.add(object);
    }
  }

  void heard(Instant now) {
    heardAt = now;
  }

  /** The last time at which the feed was surely there. */
  Instant lastHeard() {
    return requireNonNullElse(heardAt, state.lastTime());
  }

  /** Time counts towards a finding only as far as the feed has vouched for it. */
  Instant vouchedUntil() {
    return requireNonNullElse(heardAt, Instant.EPOCH);
  }

  /** Since when each anomaly of an object has been suspected without a break. */
  Map<Anomaly.Kind, Instant> suspected(ObjectRef object) {
    return suspected.getOrDefault(object, Map.of());
  }

  /**
   * Takes the time at which the first of them will have held long enough; null if there are none.
   */
  void suspect(ObjectRef object, Map<Anomaly.Kind, Instant> since, @Nullable Instant ripeAt) {
    suspected.compute(object, (unused, old) -> since.isEmpty() ? null : since);
    ripening.set(object, ripeAt);
  }

  /** When a gap opens unless the feed is heard; null if one is open. */
  @Nullable Instant silentAt() {
    Feed feed = mirror.feed();
    Instant from = heardAt != null ? heardAt : requireNonNullElse(loadedAt, state.lastTime());
    return feed == null || feed.gap() != null ? null : from.plus(feed.patience());
  }

  boolean isBehind() {
    return allUnreviewed
        || !unreviewed.isEmpty()
        || state.volumeBook().isBehind()
        || state.podChores().hasMounts();
  }

  @Nullable Command take(Instant now) {
    loadedAt = requireNonNullElse(loadedAt, now);
    if (Times.hasCome(silentAt(), now)) {
      return new MirrorCommand.NoteSilence();
    }
    Command chore = state.podChores().takeMounts();
    chore = chore != null ? chore : state.volumeBook().takeReviews();
    if (chore != null) {
      return chore;
    }
    gather();
    return unreviewed.isEmpty()
        ? null
        : new MirrorCommand.Review(Upkeep.takeFirst(unreviewed, REVIEWS_AT_A_TIME));
  }

  private void gather() {
    if (allUnreviewed) {
      allUnreviewed = false;
      state.claims().all().forEach(this::review);
      state.pods().all().stream()
          .filter(Suspicions::mayConcern)
          .forEach(pod -> review(new ObjectRef(ObjectRef.POD, pod.key())));
      unreviewed.addAll(mirror.anomalous());
      unreviewed.addAll(suspected.keySet());
    }
    Feed feed = mirror.feed();
    if (feed != null && feed.currentSince() != null) {
      unreviewed.addAll(ripening.due(vouchedUntil(), REVIEWS_AT_A_TIME));
    }
  }
}
