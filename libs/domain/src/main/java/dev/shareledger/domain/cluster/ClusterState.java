package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.PendingClaims;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.event.MirrorEvent;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.freeze.Freezes;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.node.Orphan;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.node.Watches;
import dev.shareledger.domain.pod.Pods;
import dev.shareledger.domain.quota.Accounts;
import dev.shareledger.domain.rollout.Rollouts;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.volume.Volumes;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is live in one cluster. {@link #apply} is the only way that it changes, and is the same for
 * new events and replayed ones. One thread at a time may use it.
 */
public final class ClusterState {
  private final Inventory inventory = new Inventory();
  private final Claims claims = new Claims();
  private final PendingClaims pending = new PendingClaims();
  private final Freezes freezes = new Freezes();
  private final Watches watches = new Watches();
  private final Accounts accounts = new Accounts();
  private final DeviceIndex index = new DeviceIndex(inventory, claims, watches);
  private final Pods pods = new Pods();
  private final Rollouts rollouts = new Rollouts();
  private final NodeRooms rooms = new NodeRooms(inventory, pods);
  private final PodChores podChores = new PodChores(pods, rollouts, index);
  private final PodBook podBook = new PodBook(this);
  private final Budgets budgets = new Budgets();
  private final VolumeBook volumeBook = new VolumeBook(this);
  private final MirrorBook mirrorBook = new MirrorBook(this);
  private final Chores chores = new Chores(pending.queue(), index, podChores);
  private final Upkeep upkeep = new Upkeep(inventory, claims, watches, index);
  private final ClaimBook book =
      new ClaimBook(
          new GrantBook(inventory, claims, accounts, index, chores, upkeep),
          pending,
          accounts,
          index,
          chores);
  private @Nullable ClusterInfo info;
  private Stamp last = new Stamp(-1, Instant.EPOCH);

  public static ClusterState restore(ClusterImage image) {
    ClusterState state = new ClusterState();
    state.last = image.last();
    state.info = image.info();
    for (Stored<?> stored : image.objects()) {
      state.inventory.put(stored);
      state.objectChanged(null, stored);
    }
    image.nodes().watches().forEach(watch -> state.watches.set(watch.node(), watch));
    image.nodes().orphans().forEach(orphan -> state.watches.setOrphan(orphan, true));
    state.watches.setBrake(image.nodes().brake());
    state.book.restore(image);
    state.podBook.restore(image.workloads());
    state.volumeBook.restore(image.storage());
    state.mirrorBook.restore(image.mirrored());
    image.freezes().forEach(state.freezes::add);
    return state;
  }

  /** Copies references only, so it is quick enough for the writer's thread. */
  public ClusterImage image() {
    return new ClusterImage(
        last,
        requireNonNull(info),
        inventory.all(),
        claims.all(),
        freezes.all(),
        pending.all(),
        new ClusterImage.Nodes(watches.all(), watches.orphans(), watches.brake()),
        new ClusterImage.Workloads(pods.all(), pods.holds(), rollouts.all()),
        new ClusterImage.Storage(volumes().all(), volumes().attachments()),
        mirrorBook.image());
  }

  /** Throws if the event does not follow from this state; the state is then unfit for use. */
  public void apply(Event event, Stamp stamp) {
    if (stamp.position() != last.position() + 1) {
      throw new IllegalStateException(
          "event " + stamp.position() + " does not follow event " + last.position());
    }
    if ((event instanceof ClusterCreated) != (info == null)) {
      throw new IllegalStateException(
          "event " + stamp.position() + ": a cluster is created by its first event, and no other");
    }
    if (event instanceof ClusterCreated created) {
      info = new ClusterInfo(created.mode(), created.settings(), stamp.time(), stamp.position());
    } else if (book.apply(event, stamp, requireNonNull(info))) {
      if (pods.size() > 0 || pods.hasHolds()) {
        String subject = requireNonNull(event.subject());
        podBook.claimChanged(
            requireNonNull(event.tenant()), subject.substring(subject.lastIndexOf('/') + 1));
      }
    } else if (!podBook.apply(event, stamp)) {
      applyOther(event, stamp, info);
    }
    if (mirrors()) {
      mirrorBook.apply(event);
    }
    last = stamp;
  }

  private void applyOther(Event event, Stamp stamp, ClusterInfo current) {
    if (event instanceof ObjectApplied<?> applied) {
      put(applied, stamp);
    } else if (event instanceof ObjectDeleted<?> deleted) {
      Stored<?> before = inventory.find(deleted.object().kind(), deleted.object().key());
      inventory.remove(deleted.object().kind(), deleted.object().key());
      requireSameUid(event, deleted.uid(), requireNonNull(before).uid());
      objectChanged(before, null);
    } else if (event instanceof ClusterConfigured configured) {
      info =
          new ClusterInfo(
              current.mode(), configured.settings(), current.createdAt(), stamp.position());
      podChores.reconfigured();
      chores.changedEverywhere();
    } else if (event instanceof VolumeEvent changed) {
      volumeBook.apply(changed);
    } else if (event instanceof NodeChanged changed) {
      nodeChanged(changed);
    } else if (event instanceof OrphanReported orphan) {
      watches.setOrphan(new Orphan(orphan.node(), orphan.shareId()), orphan.present());
    } else if (event instanceof ReclaimingSet set) {
      watches.setBrake(set.toBrake(stamp));
    } else if (event instanceof GrantsFrozen frozen) {
      freezes.add(new Freeze(frozen.namespace(), stamp.time(), stamp.position()));
      chores.changedEverywhere();
    } else if (event instanceof GrantsThawed thawed) {
      freezes.remove(thawed.namespace());
      chores.changedEverywhere();
    } else if (!changesNothing(event) && !(event instanceof MirrorEvent && current.mirrors())) {
      throw new IllegalStateException("unhandled event: " + event);
    }
  }

  private void nodeChanged(NodeChanged event) {
    String node = event.node();
    Watch watch = event.watch();
    boolean wasOpen = watches.closureOf(node) == null;
    watches.set(node, watch);
    if (watch == null || watch.state() != Watch.State.LIVE) {
      upkeep.pulse().forget(node);
    }
    if (wasOpen != (watches.closureOf(node) == null)) {
      index.nodeChanged(node);
      chores.nodeChanged(node);
    }
    if (event.step() != NodeChanged.Step.FORGOTTEN) {
      upkeep.emptied(node);
    }
  }

  private static boolean changesNothing(Event event) {
    return event instanceof ResizeRefused
        || event instanceof ClaimRefused
        || event instanceof DeletionRefused
        || event instanceof OperatorActed
        || event instanceof OriginChanged;
  }

  static void requireSameUid(Event event, String named, String live) {
    if (!named.equals(live)) {
      throw new IllegalStateException(event.subject() + " has UID " + live + ", not " + named);
    }
  }

  private void put(ObjectApplied<?> applied, Stamp stamp) {
    InventoryObject object = applied.object();
    Stored<?> before = inventory.find(object.kind(), object.key());
    Instant createdAt =
        before != null && before.uid().equals(applied.uid()) ? before.createdAt() : stamp.time();
    Stored<?> after = new Stored<>(object, applied.uid(), createdAt, stamp.position());
    inventory.put(after);
    objectChanged(before, after);
  }

  private void objectChanged(@Nullable Stored<?> before, @Nullable Stored<?> after) {
    index.objectChanged(before, after);
    podBook.objectChanged(before, after);
    upkeep.objectChanged(
        before == null ? null : before.object(), after == null ? null : after.object());
    Stream.of(before, after)
        .filter(Objects::nonNull)
        .forEach(stored -> chores.changed(stored.object()));
    volumeBook.objectChanged(requireNonNullElse(after, before).object());
  }

  /** Null until the cluster has been created. */
  public @Nullable ClusterInfo info() {
    return info;
  }

  public boolean mirrors() {
    return info != null && info.mirrors();
  }

  MirrorBook mirrorBook() {
    return mirrorBook;
  }

  public Inventory inventory() {
    return inventory;
  }

  public Claims claims() {
    return claims;
  }

  public PendingClaims pending() {
    return pending;
  }

  /**
   * The ledger's own command that must be decided before any other, or null if there is none.
   * Whoever takes it must run it, or else drop this state.
   */
  public @Nullable Command takeChore(Instant now) {
    if (mirrors()) {
      return mirrorBook.take(next(now).time());
    }
    Command chore = info == null ? null : upkeep.take(next(now).time());
    chore = chore != null ? chore : volumeBook.take(next(now).time());
    chore = chore != null ? chore : chores.take(now);
    return chore != null ? chore : podChores.take(next(now).time());
  }

  /** Takes each command that has been carried out, for what it does without an event. */
  public void done(Command command, Instant now) {
    if (command instanceof NodeCommand.Heartbeat beat) {
      upkeep.pulse().renew(beat.node(), next(now).time());
    }
  }

  /** Lengthens every node's lease by a time in which no heartbeat could have been heard. */
  public void excuse(Duration time) {
    upkeep.pulse().excuse(time);
  }

  /** When there may be a chore if those that follow the last change have not been taken yet. */
  public @Nullable Instant dueAfterChange() {
    if (mirrors()) {
      return mirrorBook.isBehind() ? last.time() : nextDeadline();
    }
    return pending.queued() > 0
            || upkeep.isBehind()
            || podChores.isBehind()
            || volumeBook.isBehind()
        ? last.time()
        : nextDeadline();
  }

  /** When there will be a chore even if nothing happens; null for never. */
  public @Nullable Instant nextDeadline() {
    if (mirrors()) {
      return mirrorBook.silentAt();
    }
    return Times.earlier(
        Times.earlier(chores.nextDeadline(), volumeBook.nextDeadline()),
        Times.earlier(upkeep.nextDeadline(), podChores.nextDeadline()));
  }

  public Pods pods() {
    return pods;
  }

  public Rollouts rollouts() {
    return rollouts;
  }

  public Volumes volumes() {
    return volumeBook.volumes();
  }

  VolumeBook volumeBook() {
    return volumeBook;
  }

  Budgets budgets() {
    return budgets;
  }

  NodeRooms rooms() {
    return rooms;
  }

  PodChores podChores() {
    return podChores;
  }

  Upkeep upkeep() {
    return upkeep;
  }

  public Watches watches() {
    return watches;
  }

  Accounts accounts() {
    return accounts;
  }

  Map<String, String> settings() {
    return requireNonNull(info).settings();
  }

  public Freezes freezes() {
    return freezes;
  }

  Chores chores() {
    return chores;
  }

  DeviceIndex index() {
    return index;
  }

  /** The newest event's position, or -1 before the first. */
  public long position() {
    return last.position();
  }

  Instant lastTime() {
    return last.time();
  }

  /**
   * Where the next event will stand. Recorded time never runs backwards, even if the clock does.
   */
  public Stamp next(Instant now) {
    return new Stamp(last.position() + 1, now.isBefore(last.time()) ? last.time() : now);
  }
}
