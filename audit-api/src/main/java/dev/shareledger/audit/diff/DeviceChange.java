package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reaches;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.store.view.CounterBook;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.PoolDevices.Listed;
import dev.shareledger.store.view.Term;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** A device that came, went or changed. A side is null where there was no such device. */
record DeviceChange(DeviceId id, @Nullable Listed before, @Nullable Listed after)
    implements PoolChange {
  static final String KIND = "Device";
  static final String PREFIX = "device ";

  @Override
  public boolean matches(Filters filters) {
    String node = filters.get(Term.NODE);
    String device = filters.get(Term.DEVICE);
    return Stream.of(before, after)
        .filter(Objects::nonNull)
        .anyMatch(
            side ->
                (node == null || node.equals(side.reach().nodeName()))
                    && (device == null
                        || device.equals(id.device())
                        || device.equals(side.totals().uuid())));
  }

  @Override
  public String key() {
    return PREFIX + id.driver() + " " + id.pool() + " " + id.device();
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    Change.writeHead(out, KIND, before, after);
    out.writeStringProperty("driver", id.driver());
    out.writeStringProperty("pool", id.pool());
    out.writeStringProperty("device", id.device());
    write(out, "before", before);
    write(out, "after", after);
  }

  private static void write(JsonGenerator out, String name, @Nullable Listed side) {
    if (side == null) {
      return;
    }
    DeviceTotals totals = side.totals();
    out.writeObjectPropertyStart(name);
    Reaches.write(out, side.reach());
    if (totals.uuid() != null) {
      out.writeStringProperty("deviceUuid", totals.uuid());
    }
    out.writeBooleanProperty("shareable", totals.shareable());
    out.writePOJOProperty("capacity", totals.capacity());
    if (!totals.policies().isEmpty()) {
      out.writePOJOProperty("policies", totals.policies());
    }
    if (!totals.taints().isEmpty()) {
      out.writePOJOProperty("taints", totals.taints());
    }
    if (!totals.consumesCounters().isEmpty()) {
      out.writePOJOProperty("counters", CounterBook.flatten(totals.consumesCounters()));
    }
    out.writeEndObject();
  }
}
