package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The capacity of groups of devices. */
final class DeviceReport {
  private final Grouping grouping;
  private final @Nullable Target target;
  private final Map<DeviceId, Load> loads;
  private final Appraiser appraiser = new Appraiser();

  private DeviceReport(Grouping grouping, @Nullable Target target, Map<DeviceId, Load> loads) {
    this.grouping = grouping;
    this.target = target;
    this.loads = loads;
  }

  static byte[] page(
      Reading reading, Groups groups, Grouping grouping, @Nullable Target target, Paging paging) {
    Page<Groups.Group> page = groups.page(grouping, paging.key(), paging.limit());
    Set<DeviceId> devices =
        page.items().stream()
            .flatMap(group -> group.slots().stream())
            .map(Slot::id)
            .collect(Collectors.toSet());
    DeviceReport report = new DeviceReport(grouping, target, Load.of(reading, devices));
    return Replies.list(page.items(), paging.cursor(page.last()), report::write);
  }

  private void write(JsonGenerator out, Groups.Group group) {
    out.writeStartObject();
    Membership deviceClass = group.deviceClass();
    if (deviceClass == null) {
      grouping.writeNames(out, group.slots().get(0));
    } else {
      out.writeStringProperty("class", deviceClass.name());
      out.writeNumberProperty("selectorErrors", deviceClass.errors());
      LedgerJson.writeOptional(out, "error", deviceClass.problem());
    }
    writeFigures(
        out, deviceClass == null || deviceClass.problem() == null ? group.slots() : List.of());
    out.writeEndObject();
  }

  private void writeFigures(JsonGenerator out, List<Slot> slots) {
    Sums<Figures> sums = new Sums<>(Figures::plus);
    long shares = 0;
    long available = 0;
    for (Slot slot : slots) {
      Appraiser.Appraisal device = appraiser.appraise(slot, requireNonNull(loads.get(slot.id())));
      device.capacity().forEach((name, figures) -> sums.add(slot.id().driver(), name, figures));
      shares += device.shares();
      available += device.obstacle() == null ? 1 : 0;
      if (grouping == Grouping.DEVICE) {
        LedgerJson.writeOptional(out, "obstacle", device.obstacle());
      }
    }
    if (grouping != Grouping.DEVICE) {
      out.writeNumberProperty("devices", slots.size());
      out.writeNumberProperty("available", available);
    }
    out.writeNumberProperty("shares", shares);
    out.writeObjectPropertyStart("capacity");
    sums.byName().forEach((name, figures) -> figures.write(out.writeName(name), target));
    out.writeEndObject();
  }
}
