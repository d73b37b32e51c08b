package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.web.problem.Problem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells those who wait on a node's assignments that something there has changed, durably. */
public final class Doorbells {
  static final int MAX_ON_NODE = 32;
  private static final int MAX = 20_000;
  // Tomcat's buffers for one open request, which cannot be given back while it waits.
  private static final long BYTES_EACH = 128 << 10;

  private final Map<List<String>, Set<CompletableFuture<Boolean>>> byNode = new HashMap<>();
  private final long most;
  private volatile int count;
  private boolean closed;

  /** Waits may take half of the heap, since the process exits if that runs out. */
  Doorbells(long heapBytes) {
    most = Math.min(MAX, heapBytes / 2 / BYTES_EACH);
  }

  /**
   * The answer is true at the next change. Whoever stops waiting must complete it. Onlookers get
   * only the first half of the places, so that they cannot shut drivers out.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // It cannot fail.
  public synchronized CompletableFuture<Boolean> await(
      String cluster, String node, boolean onlooker) {
    if (closed) {
      throw Problem.unavailable("This replica is stopping. Try again.");
    }
    List<String> key = List.of(cluster, node);
    int part = onlooker ? 2 : 1;
    if (byNode.getOrDefault(key, Set.of()).size() >= MAX_ON_NODE / part) {
      throw Problem.overloaded(
          MAX_ON_NODE / part + " requests wait for this node's assignments already. Try again.");
    }
    if (count >= most / part) {
      throw Problem.overloaded(most / part + " requests wait for assignments already. Try again.");
    }
    CompletableFuture<Boolean> bell = new CompletableFuture<>();
    byNode.computeIfAbsent(key, unused -> new HashSet<>()).add(bell);
    count = count + 1;
    bell.whenComplete((rung, failure) -> leave(key, bell));
    return bell;
  }

  @SuppressWarnings("CollectionUndefinedEquality") // By identity, as meant.
  private synchronized void leave(List<String> key, CompletableFuture<Boolean> bell) {
    byNode.computeIfPresent(
        key, (unused, bells) -> bells.remove(bell) && bells.isEmpty() ? null : bells);
    count = count - 1;
  }

  void ring(String cluster, List<LiveCluster.NewEvent> events) {
    for (int i = 0; count > 0 && i < events.size(); i++) {
      String node = nodeOf(events.get(i).data().event());
      if (node != null) {
        bellsOf(List.of(cluster, node)).forEach(bell -> bell.complete(true));
      }
    }
  }

  private synchronized List<CompletableFuture<Boolean>> bellsOf(List<String> key) {
    return List.copyOf(byNode.getOrDefault(key, Set.of()));
  }

  /** Ends every wait as if its time were up, and refuses new ones. */
  public void close() {
    List<CompletableFuture<Boolean>> all;
    synchronized (this) {
      closed = true;
      all = byNode.values().stream().flatMap(Set::stream).toList();
    }
    all.forEach(bell -> bell.complete(false));
  }

  int waiting() {
    return count;
  }

  /** The node whose assignments an event may change. */
  public static @Nullable String nodeOf(Event event) {
    if (event instanceof ShareAllocated granted) {
      return granted.node();
    } else if (event instanceof AllocationEvent changed) {
      return changed.node();
    } else if (event instanceof PodChanged changed) {
      return changed.pod().node();
    } else if (event instanceof VolumeEvent changed) {
      return changed.limit().node();
    } else if (event instanceof NodeChanged changed) {
      return changed.node();
    } else if (event instanceof ObjectApplied<?> put
        && put.object() instanceof ResourceSlice slice) {
      // The devices' attributes are in the list.
      return slice.nodeName();
    }
    return event instanceof OrphanReported orphan ? orphan.node() : null;
  }
}
