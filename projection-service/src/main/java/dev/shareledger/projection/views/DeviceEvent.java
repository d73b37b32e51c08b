package dev.shareledger.projection.views;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.SliceRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that changes a slice, or charges devices.
 *
 * @param slice as it is applied, or as it stood when it was deleted
 */
record DeviceEvent(
    RecordedEvent event, @Nullable ResourceSlice slice, Map<DeviceId, List<Charged>> charges) {
  record Charged(String holder, DeviceResource resource, Quantity amount) {}

  /** Null for an event that does neither. */
  static @Nullable DeviceEvent of(RecordedEvent recorded) {
    if (recorded.event() instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      return new DeviceEvent(recorded, slice, Map.of());
    }
    if (recorded.event() instanceof ObjectDeleted<?> deleted
        && deleted.object() instanceof ResourceSlice slice) {
      return new DeviceEvent(recorded, slice, Map.of());
    }
    if (!(recorded.event() instanceof Charging charging)) {
      return null;
    }
    Map<DeviceId, List<Charged>> charges = new HashMap<>();
    for (Charge charge : charging.charges()) {
      DeviceResource resource = DeviceResource.parse(charge.resource());
      if (resource != null) {
        charges
            .computeIfAbsent(resource.device(), unused -> new ArrayList<>())
            .add(new Charged(charge.holder(), resource, charge.amount()));
      }
    }
    return new DeviceEvent(recorded, null, charges);
  }

  /** The slice from now on; null if it is deleted. */
  @Nullable SliceRow after() {
    return slice == null || event.event() instanceof ObjectDeleted<?> ? null : SliceRow.of(slice);
  }

  /** What the ledger decided itself can end a finding or change its figures, but begin none. */
  boolean mayBegin() {
    return !(event.event() instanceof Charging charging)
        || charging.basis() != Charging.Basis.DECIDED;
  }

  /** The share that this event grants to a holder, if it does. */
  @Nullable Share shareOf(String holder) {
    return event.event() instanceof ShareAllocated allocated
        ? allocated.shares().stream()
            .filter(share -> holder.equals("share:" + share.id()))
            .findAny()
            .orElse(null)
        : null;
  }
}
