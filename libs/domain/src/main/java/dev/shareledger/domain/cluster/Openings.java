package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Where room may have appeared since some queue was last served. At first that is anywhere. */
final class Openings {
  private static final int MAX_NODES = 64;

  private final DeviceIndex index;
  private final BooleanSupplier awaited;
  private final Set<String> nodes = new HashSet<>();
  private final Set<List<String>> pools = new HashSet<>();
  private boolean anywhere = true;

  /** Nothing is noted unless something waits. */
  Openings(DeviceIndex index, BooleanSupplier awaited) {
    this.index = index;
    this.awaited = awaited;
  }

  void node(String node) {
    opened(nodes, node);
  }

  /** Devices that share counters are in one pool, so room appears by the pool. */
  void pool(String driver, String pool) {
    opened(pools, List.of(driver, pool));
  }

  void object(InventoryObject object) {
    if (object instanceof Node) {
      node(object.name());
    } else if (object instanceof ResourceSlice slice && slice.nodeName() != null) {
      node(slice.nodeName());
      pool(slice.driver(), slice.pool().name());
    } else {
      everywhere();
    }
  }

  void everywhere() {
    anywhere = true;
  }

  private <T> void opened(Set<T> places, T place) {
    if (!anywhere && awaited.getAsBoolean()) {
      places.add(place);
      anywhere = places.size() > MAX_NODES;
    }
  }

  boolean isEmpty() {
    return !anywhere && nodes.isEmpty() && pools.isEmpty();
  }

  /** The nodes, or null for any; and starts afresh. */
  @Nullable Set<String> take() {
    for (List<String> pool : anywhere ? Set.<List<String>>of() : pools) {
      Set<String> reached = index.nodesOf(pool.get(0), pool.get(1));
      if (reached == null || reached.size() > MAX_NODES) {
        anywhere = true;
      } else {
        nodes.addAll(reached);
      }
    }
    Set<String> taken = anywhere || nodes.size() > MAX_NODES ? null : Set.copyOf(nodes);
    clear();
    return taken;
  }

  void clear() {
    nodes.clear();
    pools.clear();
    anywhere = false;
  }
}
