package dev.shareledger.domain.pod;

import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Schedule;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The pods of one cluster: waiting, on a node, or finished. A deleted one is forgotten. */
public final class Pods {
  private final NavigableMap<String, Pod> byKey = new TreeMap<>();
  private final NavigableMap<String, Pod> waiting = new TreeMap<>();
  private final PodIndex byNode = new PodIndex();
  private final PodIndex deferredByNode = new PodIndex();
  private final PodIndex byClaim = new PodIndex();
  private final PodIndex byGroup = new PodIndex();
  private final PodIndex byVolumeClaim = new PodIndex();
  private final PodIndex byAwaited = new PodIndex();
  private final Nominees nominees = new Nominees();
  // Made when they are first asked for, and dropped when their node's pods change.
  private final Map<String, Roster> rosters = new HashMap<>();
  // How many pods of each priority are on nodes.
  private final NavigableMap<Integer, Integer> ranks = new TreeMap<>();
  private final NavigableMap<String, GroupHold> holds = new TreeMap<>();
  private final Map<String, NodeUse> uses = new HashMap<>();
  private final Map<String, Long> bytesByNamespace = new HashMap<>();
  private final NavigableMap<String, Pod> proposing = new TreeMap<>();
  private long bytes;
  private final PodQueue queue = new PodQueue();
  private final Schedule<String> deadlines = new Schedule<>();

  public @Nullable Pod find(String namespace, String name) {
    return find(Pod.key(namespace, name));
  }

  public @Nullable Pod find(String key) {
    return byKey.get(key);
  }

  /** The pods of one namespace, or of all, that follow the key {@code after}. */
  public Page<Pod> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, byKey);
  }

  /** The same among those that wait. */
  public Page<Pod> pageWaiting(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, waiting);
  }

  public List<Pod> all() {
    return List.copyOf(byKey.values());
  }

  public int size() {
    return byKey.size();
  }

  /** The sum of their {@linkplain Pod#footprint footprints}. */
  public long bytes() {
    return bytes;
  }

  public long bytesIn(String namespace) {
    return bytesByNamespace.getOrDefault(namespace, 0L);
  }

  /** Those that are charged there, by key. */
  public Collection<Pod> onNode(String node) {
    return byNode.under(node);
  }

  /** Those of them that have a resize pending. */
  public Collection<Pod> pendingOn(String node) {
    return deferredByNode.under(node);
  }

  /** The nodes that have such a pod, in no order. */
  public Set<String> nodesWithPending() {
    return deferredByNode.names();
  }

  /** The keys of those whose resize awaits approval. */
  public Set<String> proposing() {
    return Collections.unmodifiableSet(proposing.keySet());
  }

  /** A {@link #page} of those. */
  public Page<Pod> pageProposing(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, proposing);
  }

  /** The unfinished pods that use a claim of this name. */
  public Collection<Pod> usersOf(String namespace, String claim) {
    return byClaim.isEmpty() ? List.of() : byClaim.under(Pod.key(namespace, claim));
  }

  /** The unfinished pods of a group, waiting or not. */
  public Collection<Pod> membersOf(String namespace, String group) {
    return byGroup.under(Pod.key(namespace, group));
  }

  /** The unfinished pods on nodes that use a PersistentVolumeClaim. */
  public Collection<Pod> mounting(String namespace, String claim) {
    return byVolumeClaim.under(Pod.key(namespace, claim));
  }

  /** Those that have a mount which {@linkplain Mount#awaits awaits} this. */
  public Collection<Pod> awaiting(String object) {
    return byAwaited.under(object);
  }

  /** All that some mount awaits, in no order. */
  public Set<String> awaited() {
    return byAwaited.names();
  }

  public Nominees nominees() {
    return nominees;
  }

  public Roster rosterOf(String node) {
    Collection<Pod> pods = onNode(node);
    return pods.isEmpty()
        ? new Roster(pods)
        : rosters.computeIfAbsent(node, unused -> new Roster(pods));
  }

  /** Whether any pod on a node has a lower priority than this. */
  public boolean hasBelow(int rank) {
    return ranks.lowerKey(rank) != null;
  }

  public NodeUse useOf(String node) {
    return uses.getOrDefault(node, NodeUse.NONE);
  }

  public PodQueue queue() {
    return queue;
  }

  /** Each pod's next {@link Pod#deadline}, by its key. */
  public Schedule<String> deadlines() {
    return deadlines;
  }

  public @Nullable GroupHold holdOn(String namespace, String claim) {
    return holds.isEmpty() ? null : holds.get(Pod.key(namespace, claim));
  }

  public boolean hasHolds() {
    return !holds.isEmpty();
  }

  public List<GroupHold> holds() {
    return List.copyOf(holds.values());
  }

  public List<GroupHold> holdsOf(String namespace, String group) {
    return Page.ofNamespace(namespace, "", Integer.MAX_VALUE, holds).items().stream()
        .filter(hold -> group.equals(hold.use().group()))
        .toList();
  }

  /** Null lets the claim go. */
  public void setHold(String namespace, String claim, @Nullable GroupHold hold) {
    holds.compute(Pod.key(namespace, claim), (unused, old) -> hold);
  }

  /** Enters a pod in every index, or takes it out as it was entered. */
  public void file(Pod pod, boolean present) {
    String key = pod.key();
    byKey.compute(key, (unused, old) -> present ? pod : null);
    long change = present ? pod.footprint() : -pod.footprint();
    bytes += change;
    bytesByNamespace.merge(
        pod.namespace(), change, (old, more) -> old + more == 0 ? null : old + more);
    deadlines.set(key, present ? pod.deadline() : null);
    if (present && pod.sizing().proposal() != null) {
      proposing.put(key, pod);
    } else {
      proposing.remove(key);
    }
    if (pod.phase().finished()) {
      return;
    }
    if (pod.spec().groupName() != null) {
      byGroup.set(Pod.key(pod.namespace(), pod.spec().groupName()), pod, present);
    }
    Berth berth = pod.berth();
    if (berth == null) {
      queue.file(pod, present);
      nominees.file(pod, present);
      waiting.compute(key, (unused, old) -> present ? pod : null);
      return;
    }
    byNode.set(berth.node(), pod, present);
    if (pod.sizing().pending() != null) {
      deferredByNode.set(berth.node(), pod, present);
    }
    berth.claims().forEach(use -> byClaim.set(Pod.key(pod.namespace(), use.claim()), pod, present));
    for (Mount mount : berth.mounts()) {
      if (mount.claim() != null) {
        byVolumeClaim.set(Pod.key(pod.namespace(), mount.claim()), pod, present);
      }
      if (mount.awaits() != null) {
        byAwaited.set(mount.awaits(), pod, present);
      }
    }
    rosters.remove(berth.node());
    ranks.merge(
        pod.spec().rank(), present ? 1 : -1, (old, more) -> old + more == 0 ? null : old + more);
    NodeUse sum =
        present ? useOf(berth.node()).plus(pod.use()) : useOf(berth.node()).minus(pod.use());
    uses.compute(berth.node(), (unused, old) -> sum.held().isEmpty() ? null : sum);
  }
}
