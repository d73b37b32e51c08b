package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The order in which nodes are tried. Each has a key, and keys compare as text: the name alone, or
 * behind a rank that follows the node's load.
 */
final class NodeOrder {
  private static final int FULL = 1_000_000;
  private static final int RANK_DIGITS = 8;
  // Added to each rank, so that all have the same number of digits.
  private static final int FIRST_RANK = 10_000_000;

  private final NodeChoice choice;
  private final Supply supply;
  private final Map<String, String> keyByNode = new HashMap<>();
  private final NavigableSet<String> keys = new TreeSet<>();
  private final Set<String> stale = new LinkedHashSet<>();

  NodeOrder(NodeChoice choice, Supply supply) {
    this.choice = choice;
    this.supply = supply;
    supply.inventory().all(Kind.NODE).forEach(node -> stale.add(node.object().name()));
  }

  boolean followsLoad() {
    return choice != NodeChoice.FIRST;
  }

  void nodeChanged(String node) {
    stale.add(node);
  }

  /** Whether it is so far behind that a new one would cost less. */
  boolean isNeglected() {
    return stale.size() > 2 * supply.inventory().all(Kind.NODE).size() + 64;
  }

  void refresh() {
    for (Iterator<String> nodes = stale.iterator(); nodes.hasNext(); nodes.remove()) {
      String node = nodes.next();
      String old = keyByNode.remove(node);
      if (old != null) {
        keys.remove(old);
      }
      if (supply.isOpen(node)) {
        String key =
            followsLoad()
                ? keyAt(choice == NodeChoice.PACK ? FULL - load(node) : load(node), node)
                : node;
        keyByNode.put(node, key);
        keys.add(key);
      }
    }
  }

  private static String keyAt(long rank, String site) {
    return FIRST_RANK + rank + site;
  }

  /** In millionths: the mean, over its own devices, of the fullest of each one's capacities. */
  private long load(String node) {
    long sum = 0;
    int devices = 0;
    for (Pool pool : supply.catalog().poolsAt(node)) {
      for (Offer offer : pool.offersAt(node)) {
        sum += load(offer, supply.holdings().of(offer.id(), View.HELD));
        devices++;
      }
    }
    return devices == 0 ? 0 : sum / devices;
  }

  private static long load(Offer offer, DeviceUsage usage) {
    if (usage.isEmpty() || usage.wholeHolders() > 0) {
      return usage.isEmpty() ? 0 : FULL;
    }
    long fullest = 0;
    for (Map.Entry<String, Capacity> capacity : offer.device().capacity().entrySet()) {
      Quantity total = capacity.getValue().value();
      if (!total.isZero()) {
        BigDecimal used = usage.of(offer.id().driver(), capacity.getKey()).min(total).value();
        fullest =
            Math.max(
                fullest,
                used.multiply(BigDecimal.valueOf(FULL))
                    .divide(total.value(), 0, RoundingMode.UP)
                    .longValue());
      }
    }
    return fullest;
  }

  /** Any site has one, though only nodes that take claims are in {@link #keys}. */
  String keyOf(String site) {
    if (!followsLoad()) {
      return site;
    }
    String key = keyByNode.get(site);
    return key == null ? keyAt(FULL, site) : key;
  }

  String nodeOf(String key) {
    return followsLoad() ? key.substring(RANK_DIGITS) : key;
  }

  NavigableSet<String> keys() {
    return keys;
  }
}
