package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.Rollouts;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What pods and rollouts ask for by themselves. A state that has just been loaded looks at all of
 * them once.
 */
final class PodChores {
  private static final int REVIEWS_AT_A_TIME = 16;
  // What bars a pod for one of these can end without any change to the node that it would go to.
  private static final Set<Reason> OF_ITS_NAMESPACE =
      Set.of(Reason.QUOTA_EXCEEDED, Reason.IN_USE, Reason.ALREADY_EXISTS, Reason.LIMIT_EXCEEDED);

  private final Pods pods;
  private final Rollouts rollouts;
  private final Openings openings;
  private final Set<String> fresh = new HashSet<>();
  private final NavigableSet<String> moved = new TreeSet<>();
  private final Map<String, Set<PodQueue.Shape>> barred = new HashMap<>();
  private final Set<PodQueue.Shape> woken = new HashSet<>();
  private final NavigableSet<String> proposals = new TreeSet<>();
  private final NavigableSet<String> nominees = new TreeSet<>();
  private final NavigableSet<String> mounting = new TreeSet<>();
  private boolean loaded = true;
  private boolean allMounts = true;
  private boolean reconfigured = true;
  private boolean allNominees = true;

  PodChores(Pods pods, Rollouts rollouts, DeviceIndex index) {
    this.pods = pods;
    this.rollouts = rollouts;
    this.openings = new Openings(index, this::isAwaited);
  }

  private boolean isAwaited() {
    return pods.queue().size() > 0 || !pods.nodesWithPending().isEmpty();
  }

  Openings openings() {
    return openings;
  }

  /** A waiting pod has been tried, and refused. */
  void refused(Pod pod, Refusal why) {
    if (!loaded && OF_ITS_NAMESPACE.contains(why.reason())) {
      barred
          .computeIfAbsent(pod.namespace(), unused -> new HashSet<>())
          .add(PodQueue.Shape.of(pod));
    }
  }

  /** A namespace has let go of a pod or a claim, or of a part of one. */
  void eased(String namespace) {
    wake(requireNonNullElse(barred.remove(namespace), Set.of()));
  }

  /** Pods of these shapes are to be tried everywhere again. */
  void wake(Set<PodQueue.Shape> shapes) {
    if (!loaded) {
      woken.addAll(shapes);
    }
  }

  /** These pods' nominations may have gone stale, or their nodes may have become fit for them. */
  void review(Collection<Pod> nominated) {
    if (!loaded) {
      nominated.forEach(pod -> nominees.add(pod.key()));
    }
  }

  /** A node has been closed or opened. */
  void nodeChanged(String node) {
    openings.node(node);
    review(pods.nominees().on(node));
  }

  /** An object has been applied or deleted. */
  void changed(InventoryObject object) {
    String node =
        object instanceof ResourceSlice slice
            ? slice.nodeName()
            : object instanceof Node ? object.name() : null;
    if (object instanceof VolumeClaim claim) {
      volumeClaimChanged(claim.key());
    } else if (object instanceof PersistentVolume volume) {
      remount(volume.name());
      if (volume.claim() == null) {
        changedEverywhere();
      } else {
        volumeClaimChanged(volume.claim());
      }
    } else if (node != null) {
      openings.object(object);
      review(pods.nominees().on(node));
    } else if (!(object instanceof CsiNode
        || object instanceof CsiDriver
        || object instanceof DisruptionBudget)) {
      changedEverywhere();
      if (object instanceof StorageClass) {
        pods.awaited().forEach(this::remount);
      }
    }
  }

  private void remount(String awaited) {
    pods.awaiting(awaited).forEach(pod -> mounting.add(pod.key()));
  }

  private void volumeClaimChanged(String key) {
    remount(key);
    int slash = key.indexOf('/');
    claimChanged(key.substring(0, slash), key.substring(slash + 1));
    // That of an ephemeral volume is named after its pod.
    for (int dash = key.indexOf('-', slash); dash > 0; dash = key.indexOf('-', dash + 1)) {
      Pod owner = pods.find(key.substring(0, dash));
      if (owner != null && owner.berth() == null) {
        untried(owner);
        review(List.of(owner));
      }
    }
  }

  /** Wakes the pods that name a claim, of devices or of a volume. */
  void claimChanged(String namespace, String name) {
    Set<PodQueue.Shape> wanting = pods.queue().wanting(namespace, name);
    wake(wanting);
    review(
        wanting.stream()
            .filter(shape -> shape.nominee() != null)
            .map(pods.queue()::firstOf)
            .filter(Objects::nonNull)
            .toList());
  }

  /** The maintenance window may have moved. */
  void reconfigured() {
    reconfigured = true;
  }

  void changedEverywhere() {
    openings.everywhere();
    allNominees = true;
  }

  /** A pod waits that has been tried nowhere. */
  void untried(Pod pod) {
    if (!loaded) {
      fresh.add(pod.key());
    }
  }

  /** A round has ended before its work did. */
  void again(@Nullable Set<String> nodes, List<String> untried) {
    if (nodes == null) {
      openings.everywhere();
    } else {
      nodes.forEach(openings::node);
    }
    fresh.addAll(untried);
  }

  void moved(@Nullable Rollout rollout) {
    if (rollout != null && !loaded) {
      moved.add(rollout.key());
    }
  }

  /** Whether there may be a chore now, whatever the time. */
  boolean isBehind() {
    return reconfigured
        || !nominees.isEmpty()
        || !mounting.isEmpty()
        || (allNominees && pods.nominees().size() > 0)
        || !proposals.isEmpty()
        || !woken.isEmpty()
        || !moved.isEmpty()
        || !fresh.isEmpty()
        || (isAwaited() && !openings.isEmpty());
  }

  /** The only one of these chores that a mirror has. */
  @Nullable Command takeMounts() {
    if (allMounts) {
      allMounts = false;
      pods.awaited().forEach(this::remount);
    }
    return mounting.isEmpty()
        ? null
        : new PodCommand.ReviewMounts(Upkeep.takeFirst(mounting, REVIEWS_AT_A_TIME));
  }

  boolean hasMounts() {
    return !mounting.isEmpty();
  }

  @Nullable Command take(Instant now) {
    loaded = false;
    if (allNominees) {
      allNominees = false;
      review(pods.nominees().all());
    }
    Command mounts = takeMounts();
    if (mounts != null) {
      return mounts;
    }
    if (!nominees.isEmpty()) {
      return new PodCommand.ReviewNominations(Upkeep.takeFirst(nominees, REVIEWS_AT_A_TIME));
    }
    if (reconfigured) {
      reconfigured = false;
      proposals.addAll(pods.proposing());
      rollouts.all().stream()
          .filter(rollout -> !rollout.standing().state().over())
          .forEach(this::moved);
    }
    woken.stream().map(pods.queue()::firstOf).filter(Objects::nonNull).forEach(this::untried);
    woken.clear();
    if (!isAwaited()) {
      openings.clear();
      barred.clear();
      fresh.clear();
    } else if (!openings.isEmpty() || !fresh.isEmpty()) {
      Command chore = new PodCommand.ServePods(openings.take(), Set.copyOf(fresh));
      fresh.clear();
      return chore;
    }
    if (!proposals.isEmpty()) {
      return new PodCommand.ReviewProposals(Upkeep.takeFirst(proposals, REVIEWS_AT_A_TIME));
    }
    if (Times.hasCome(pods.deadlines().first(), now)) {
      return new PodCommand.MeetPodDeadlines();
    }
    if (moved.isEmpty() && Times.hasCome(rollouts.deadlines().first(), now)) {
      moved.addAll(rollouts.deadlines().due(now, 1));
    }
    String key = moved.isEmpty() ? null : moved.first();
    return key != null && moved.remove(key) ? new PodCommand.AdvanceRollout(key) : null;
  }

  @Nullable Instant nextDeadline() {
    return Times.earlier(pods.deadlines().first(), rollouts.deadlines().first());
  }
}
