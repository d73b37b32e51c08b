package dev.shareledger.audit.capacity;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.store.view.DeviceTotals;
import org.jspecify.annotations.Nullable;

/**
 * A device where its slice puts it.
 *
 * @param obstacle why its node or pool rules it out, if one does
 */
record Slot(String node, DeviceId id, DeviceTotals totals, @Nullable Rule obstacle) {}
