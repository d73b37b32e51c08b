package dev.shareledger.domain.cluster;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.ResourceSlice;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each NoExecute taint the time from which tolerations count, as Kubernetes' server does. */
final class TaintTimes {
  private TaintTimes() {}

  /** The object as it is to be kept. A taint that it had before keeps its time. */
  static InventoryObject stamped(
      InventoryObject object, @Nullable InventoryObject before, Instant time) {
    // As a manifest can say it.
    Instant now = time.truncatedTo(ChronoUnit.SECONDS);
    if (object instanceof DeviceTaintRule rule) {
      List<Taint> old =
          before instanceof DeviceTaintRule earlier ? List.of(earlier.taint()) : List.of();
      return new DeviceTaintRule(
          rule.name(), rule.labels(), rule.deviceSelector(), stamped(rule.taint(), old, now));
    }
    if (!(object instanceof ResourceSlice slice) || !evicts(slice)) {
      return object;
    }
    Map<String, List<Taint>> old = new HashMap<>();
    if (before instanceof ResourceSlice earlier) {
      earlier.devices().forEach(device -> old.put(device.name(), device.taints()));
    }
    List<Device> devices =
        slice.devices().stream()
            .map(
                device ->
                    device.withTaints(
                        device.taints().stream()
                            .map(
                                taint ->
                                    stamped(taint, old.getOrDefault(device.name(), List.of()), now))
                            .toList()))
            .toList();
    return new ResourceSlice(
        slice.name(),
        slice.labels(),
        slice.driver(),
        slice.pool(),
        slice.nodeName(),
        devices,
        slice.nodeSelector(),
        slice.allNodes(),
        slice.sharedCounters());
  }

  private static Taint stamped(Taint taint, List<Taint> old, Instant now) {
    if (!taint.evicts()) {
      return taint;
    }
    Instant given = taint.timeAdded();
    for (Taint earlier : old) {
      if (given == null && earlier.label().equals(taint.label())) {
        return earlier;
      }
      if (given != null
          && !earlier.evicts()
          && earlier.key().equals(taint.key())
          && given.equals(earlier.timeAdded())
          && old.stream().noneMatch(taint::equals)) {
        // Only the effect was edited, and the old time would evict at once.
        return new Taint(taint.key(), taint.value(), taint.effect(), now);
      }
    }
    return given == null ? new Taint(taint.key(), taint.value(), taint.effect(), now) : taint;
  }

  /** Whether it puts a NoExecute taint on some device. */
  static boolean evicts(InventoryObject object) {
    if (object instanceof DeviceTaintRule rule) {
      return rule.deviceSelector() != null && rule.taint().evicts();
    }
    return object instanceof ResourceSlice slice
        && slice.devices().stream()
            .anyMatch(device -> device.taints().stream().anyMatch(Taint::evicts));
  }
}
