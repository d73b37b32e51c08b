package dev.shareledger.audit.capacity;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.store.view.DeviceTotals;
import java.util.List;
import java.util.stream.Stream;

/** A device where its slice puts it. */
record Slot(String node, DeviceId id, DeviceTotals totals) {
  /** Everything that a holder of this device can be charged. */
  List<String> resources() {
    return Stream.concat(
            Stream.of(Charge.wholeDevice(id), Charge.sharedDevice(id)),
            totals.capacity().keySet().stream().map(name -> Charge.capacity(id, name)))
        .toList();
  }
}
