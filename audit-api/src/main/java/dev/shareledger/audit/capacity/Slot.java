package dev.shareledger.audit.capacity;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.store.view.DeviceTotals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A device where its slice puts it, and as classes and rules leave it.
 *
 * @param obstacle why its nodes or its pool's slices rule it out, if they do
 * @param reserve by canonical name
 * @param hasCounters whether its pool has anything to do with counters
 */
record Slot(
    Reach reach,
    DeviceId id,
    DeviceTotals totals,
    @Nullable Rule obstacle,
    List<Mark> taints,
    Map<String, Quantity> reserve,
    boolean hasCounters) {
  /** A taint, and the DeviceTaintRule that adds it unless its slice does. */
  record Mark(String key, @Nullable String value, String effect, @Nullable String rule) {
    static Mark of(Taint taint, @Nullable String rule) {
      return new Mark(taint.key(), taint.value(), taint.effect(), rule);
    }
  }

  boolean isTainted() {
    return taints.stream()
        .anyMatch(mark -> new Taint(mark.key(), null, mark.effect(), null).repels());
  }

  /** What is kept back of a capacity, which is at most all of it. */
  BigDecimal reserved(String capacity, Quantity total) {
    return reserve
        .getOrDefault(QualifiedNames.canonical(id.driver(), capacity), Quantity.ZERO)
        .value()
        .min(total.value());
  }
}
