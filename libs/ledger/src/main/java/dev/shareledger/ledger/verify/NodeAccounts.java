package dev.shareledger.ledger.verify;

import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What pods are granted of each node's own resources, and what the nodes have. */
final class NodeAccounts {
  private static final String GRANTED = "node:";
  // The kubelet's default.
  private static final Quantity USUAL_PODS = Quantity.of(110);

  private final Map<String, Map<String, Quantity>> allocatable = new HashMap<>();
  private final Map<String, Map<String, BigDecimal>> holders = new HashMap<>();
  private final Map<String, BigDecimal> sums = new HashMap<>();

  static boolean covers(Charge charge) {
    return (charge.resource().startsWith(GRANTED) || charge.resource().startsWith("awaited:"))
        && charge.resource().split(":", -1).length == 3;
  }

  void apply(Event event) {
    if (event instanceof ObjectApplied<?> applied && applied.object() instanceof Node node) {
      allocatable.put(node.name(), node.allocatable());
    } else if (event instanceof ObjectDeleted<?> deleted && deleted.object() instanceof Node node) {
      allocatable.remove(node.name());
    }
  }

  /** Returns whether it is a grant. What a resize only waits for is none. */
  boolean take(Charge charge) {
    if (!charge.resource().startsWith(GRANTED)) {
      return false;
    }
    BigDecimal amount = charge.amount().value();
    Map<String, BigDecimal> held =
        holders.computeIfAbsent(charge.resource(), unused -> new HashMap<>());
    BigDecimal before =
        amount.signum() == 0 ? held.remove(charge.holder()) : held.put(charge.holder(), amount);
    BigDecimal change = before == null ? amount : amount.subtract(before);
    sums.merge(charge.resource(), change, BigDecimal::add);
    if (held.isEmpty()) {
      holders.remove(charge.resource());
      sums.remove(charge.resource());
    }
    return change.signum() > 0 || amount.signum() < 0;
  }

  boolean holds(Charge charge) {
    return holders.getOrDefault(charge.resource(), Map.of()).containsKey(charge.holder());
  }

  /** What was given and why the node could not bear it, or null if it could. */
  @Nullable String excess(Charge charge) {
    String[] parts = charge.resource().split(":", -1);
    String given = parts[2] + " of node " + parts[1] + ", ";
    Map<String, Quantity> offered = allocatable.get(parts[1]);
    if (charge.amount().signum() < 0) {
      return given + "at a negative charge, " + charge.amount();
    }
    if (offered == null) {
      return given + "which was not registered";
    }
    Quantity total =
        offered.getOrDefault(parts[2], parts[2].equals("pods") ? USUAL_PODS : Quantity.ZERO);
    BigDecimal sum = sums.getOrDefault(charge.resource(), BigDecimal.ZERO);
    return sum.compareTo(total.value()) <= 0
        ? null
        : given + "which brought it to " + total.withValue(sum) + " of " + total;
  }
}
