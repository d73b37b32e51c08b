package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.node.Pulse;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.node.Watches;
import dev.shareledger.domain.value.Times;
import java.time.Instant;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the state asks for by itself, apart from the queue: following up on nodes and taints, and
 * meeting leases and deadlines. A state that has just been loaded looks at everything once.
 */
final class Upkeep {
  private static final int NODES_AT_A_TIME = 16;
  private static final int GRANTS_AT_A_TIME = 128;

  private final Inventory inventory;
  private final Claims claims;
  private final Watches watches;
  private final DeviceIndex index;
  private final Pulse pulse;
  private final NavigableSet<String> nodes = new TreeSet<>();
  private final NavigableSet<Long> grants = new TreeSet<>();
  private final Set<List<String>> taintedPools = new HashSet<>();
  private boolean allNodes = true;
  private boolean allGrants = true;
  private int evictingObjects;

  Upkeep(Inventory inventory, Claims claims, Watches watches, DeviceIndex index) {
    this.inventory = inventory;
    this.claims = claims;
    this.watches = watches;
    this.index = index;
    this.pulse = new Pulse(watches);
  }

  Pulse pulse() {
    return pulse;
  }

  void objectChanged(@Nullable InventoryObject before, @Nullable InventoryObject after) {
    boolean evicted = evictingObjects > 0;
    evictingObjects +=
        (after != null && TaintTimes.evicts(after) ? 1 : 0)
            - (before != null && TaintTimes.evicts(before) ? 1 : 0);
    for (InventoryObject object : Stream.of(before, after).filter(Objects::nonNull).toList()) {
      if (object instanceof Node) {
        nodeChanged(object.name());
      } else if (!allGrants && (evicted || evictingObjects > 0)) {
        taintsChanged(object);
      }
    }
  }

  private void taintsChanged(InventoryObject object) {
    if (object instanceof ResourceSlice slice) {
      taintedPools.add(List.of(slice.driver(), slice.pool().name()));
      // The pool may be gone, and then names no node.
      if (slice.nodeName() != null) {
        claims.onNode(slice.nodeName()).forEach(claim -> grants.add(claim.grant()));
      } else {
        allGrants = true;
      }
    } else if (object instanceof DeviceTaintRule rule && TaintTimes.evicts(rule)) {
      DeviceTaintRule.Selector selector = requireNonNull(rule.deviceSelector());
      if (selector.driver() != null && selector.pool() != null) {
        taintedPools.add(List.of(selector.driver(), selector.pool()));
      } else {
        allGrants = true;
      }
    } else {
      allGrants |= object instanceof DeviceClass;
    }
  }

  private void nodeChanged(String node) {
    if (!allNodes && needsReview(node)) {
      nodes.add(node);
    }
  }

  private boolean needsReview(String node) {
    Node applied = inventory.find(Kind.NODE, node, Node.class);
    Watch watch = watches.find(node);
    return (applied != null && applied.outOfService())
        || (watch != null && (applied == null || watch.state() != Watch.State.LIVE));
  }

  void granted(Claim claim) {
    if (!allGrants && evictingObjects > 0) {
      grants.add(claim.grant());
    }
    if (claim.adopted() && claim.node() != null) {
      nodeChanged(claim.node());
    }
  }

  /** A deleted node is forgotten with its last share. */
  void emptied(@Nullable String node) {
    if (node != null && watches.find(node) != null && claims.sharesOn(node) == 0) {
      nodeChanged(node);
    }
  }

  /** Whether there is a chore now, whatever the time. */
  boolean isBehind() {
    return allNodes
        || allGrants
        || !nodes.isEmpty()
        || !grants.isEmpty()
        || !taintedPools.isEmpty();
  }

  /** Taints are reviewed before deadlines, so that one that has been removed evicts nobody. */
  @Nullable Command take(Instant now) {
    gather();
    if (!nodes.isEmpty()) {
      return new NodeCommand.ReviewNodes(takeFirst(nodes, NODES_AT_A_TIME));
    }
    List<String> silent = pulse.silent(now, NODES_AT_A_TIME);
    if (!silent.isEmpty()) {
      return new NodeCommand.LoseNodes(silent);
    }
    if (!grants.isEmpty()) {
      return new ShareCommand.ReviewTaints(takeFirst(grants, GRANTS_AT_A_TIME));
    }
    return Times.hasCome(claimDeadline(), now) ? new ShareCommand.MeetDeadlines() : null;
  }

  private void gather() {
    if (allNodes) {
      allNodes = false;
      inventory.all(Kind.NODE).forEach(stored -> nodeChanged(stored.object().name()));
      watches.all().forEach(watch -> nodeChanged(watch.node()));
    }
    for (Iterator<List<String>> pools = taintedPools.iterator(); pools.hasNext(); pools.remove()) {
      List<String> pool = pools.next();
      Set<String> reached = index.nodesOf(pool.get(0), pool.get(1));
      if (reached == null) {
        allGrants = true;
      } else {
        reached.forEach(node -> claims.onNode(node).forEach(claim -> grants.add(claim.grant())));
      }
    }
    if (allGrants) {
      allGrants = false;
      claims.all().stream()
          .filter(claim -> evictingObjects > 0 || claim.course().eviction() != null)
          .forEach(claim -> grants.add(claim.grant()));
    }
  }

  static <T> List<T> takeFirst(NavigableSet<T> all, int most) {
    List<T> first = all.stream().limit(most).toList();
    first.forEach(all::remove);
    return first;
  }

  private @Nullable Instant claimDeadline() {
    return Times.earlier(
        claims.deadlines().first(), watches.isHalted() ? null : claims.selfStops().first());
  }

  @Nullable Instant nextDeadline() {
    return Times.earlier(claimDeadline(), pulse.nextEnd());
  }
}
