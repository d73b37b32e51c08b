package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.shares.ShareRow;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Devices with the shares that are held of them. */
final class FleetReport {
  private static final int MAX_DEVICES_OF_GROUP = 128;
  private static final int MAX_DEVICES = 1_000;
  private static final int MAX_SHARES = 20_000;
  private static final List<String> OF_SHARE =
      List.of("id", "tenant", "claim", "state", "shared", "adminAccess", "granted");

  private final Grouping grouping;
  private final Map<DeviceId, List<ShareRow>> shares = new HashMap<>();
  private final @Nullable DeviceReport partitions;

  private FleetReport(Reading reading, Filters filters, Grouping grouping, List<Slot> slots) {
    this.grouping = grouping;
    List<ShareRow> held =
        new ShareTable(reading, new Filters(Map.of(), filters.tenants()), "")
            .heldOf(
                slots.stream().map(slot -> slot.id().device()).collect(Collectors.toSet()),
                slots.stream().map(slot -> slot.id().pool()).collect(Collectors.toSet()),
                MAX_SHARES + 1);
    if (held.size() > MAX_SHARES) {
      throw Problem.tooLarge(
          "These devices have more than "
              + MAX_SHARES
              + " shares. Ask for fewer with limit, node or device.");
    }
    held.forEach(
        share ->
            shares
                .computeIfAbsent(
                    new DeviceId(text(share, "driver"), text(share, "pool"), text(share, "device")),
                    unused -> new ArrayList<>())
                .add(share));
    // Only these can be ruled out by what is held of other devices.
    List<Slot> drawing =
        slots.stream().filter(slot -> !slot.totals().consumesCounters().isEmpty()).toList();
    partitions =
        drawing.isEmpty() ? null : new DeviceReport(reading, drawing, Grouping.DEVICE, null);
  }

  private static String text(ShareRow share, String member) {
    return String.valueOf(share.members().get(member));
  }

  static byte[] page(
      Reading reading, Filters filters, Grouping grouping, Page<Groups.Group> page, Paging paging) {
    List<Groups.Group> groups = new ArrayList<>();
    List<Slot> slots = new ArrayList<>();
    for (int at = 0; at < page.items().size() && slots.size() < MAX_DEVICES; at++) {
      groups.add(page.items().get(at));
      slots.addAll(shown(page.items().get(at)));
    }
    String last =
        groups.size() < page.items().size()
            ? grouping.keyOf(slots.get(slots.size() - 1))
            : page.last();
    return Replies.list(
        groups, paging.cursor(last), new FleetReport(reading, filters, grouping, slots)::write);
  }

  private static List<Slot> shown(Groups.Group group) {
    return group.slots().subList(0, Math.min(group.slots().size(), MAX_DEVICES_OF_GROUP));
  }

  private void write(JsonGenerator out, Groups.Group group) {
    out.writeStartObject();
    grouping.writeNames(out, group.slots().get(0));
    out.writeNumberProperty("size", group.slots().size());
    out.writeArrayPropertyStart("devices");
    shown(group).forEach(slot -> write(out, slot));
    out.writeEndArray();
    out.writeEndObject();
  }

  private void write(JsonGenerator out, Slot slot) {
    out.writeStartObject();
    Grouping.DEVICE.writeNames(out, slot);
    Rule obstacle =
        slot.obstacle() != null ? slot.obstacle() : slot.isTainted() ? Rule.TAINT : null;
    if (obstacle == null
        && partitions != null
        && !slot.totals().consumesCounters().isEmpty()
        && partitions.obstacleTo(slot) == Rule.COUNTER) {
      obstacle = Rule.COUNTER;
    }
    LedgerJson.writeOptional(out, "obstacle", obstacle);
    out.writePOJOProperty("capacity", slot.totals().capacity());
    out.writeArrayPropertyStart("shares");
    for (ShareRow share : shares.getOrDefault(slot.id(), List.of())) {
      out.writeStartObject();
      OF_SHARE.stream()
          .filter(share.members()::containsKey)
          .forEach(name -> out.writePOJOProperty(name, share.members().get(name)));
      out.writeEndObject();
    }
    out.writeEndArray();
    out.writeEndObject();
  }
}
