package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Page;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Capacity by device, node or pool. */
final class DeviceReport {
  private record Held(String holder, BigDecimal amount) {}

  private final Grouping grouping;
  private final Map<String, List<Held>> byResource = new HashMap<>();

  private DeviceReport(Grouping grouping) {
    this.grouping = grouping;
  }

  static byte[] page(Reading reading, Filters filters, Grouping grouping, Paging paging) {
    Page<List<Slot>> page = Fleet.page(reading, filters, grouping, paging.key(), paging.limit());
    DeviceReport report = new DeviceReport(grouping);
    reading
        .sql()
        .sql("select resource, holder, amount from views.holdings_at(?, ?) where resource = any(?)")
        .param(reading.view().id())
        .param(reading.moment())
        .param(resourcesOf(page))
        .query(
            row -> {
              report
                  .byResource
                  .computeIfAbsent(row.getString(1), unused -> new ArrayList<>())
                  .add(new Held(row.getString(2), row.getBigDecimal(3)));
            });
    return Replies.list(page.items(), paging.cursor(page.last()), report::write);
  }

  private static String[] resourcesOf(Page<List<Slot>> page) {
    return page.items().stream()
        .flatMap(List::stream)
        .flatMap(slot -> slot.resources().stream())
        .toArray(String[]::new);
  }

  private void write(JsonGenerator out, List<Slot> slots) {
    Sums sums = new Sums();
    long shares = slots.stream().mapToLong(slot -> add(sums, slot)).sum();
    out.writeStartObject();
    grouping.writeNames(out, slots.get(0));
    if (grouping != Grouping.DEVICE) {
      out.writeNumberProperty("devices", slots.size());
    }
    out.writeNumberProperty("shares", shares);
    out.writePOJOProperty("capacity", sums.byName());
    out.writeEndObject();
  }

  /** Adds a device's amounts, and returns how many shares it has. */
  private long add(Sums sums, Slot slot) {
    long shares =
        slot.resources().stream()
            .flatMap(resource -> held(resource).stream())
            .map(Held::holder)
            .distinct()
            .count();
    boolean taken =
        !held(Charge.wholeDevice(slot.id())).isEmpty()
            || (shares > 0 && !slot.totals().shareable());
    slot.totals()
        .capacity()
        .forEach(
            (name, total) -> {
              Quantity allocated =
                  total.withValue(
                      held(Charge.capacity(slot.id(), name)).stream()
                          .map(Held::amount)
                          .reduce(BigDecimal.ZERO, BigDecimal::add));
              // After a device has shrunk, more may be allocated than it has. Nothing is free then.
              Quantity free = taken ? Quantity.ZERO : total.minus(allocated).max(Quantity.ZERO);
              sums.add(slot.id().driver(), name, new Sums.Amounts(total, allocated, free));
            });
    return shares;
  }

  private List<Held> held(String resource) {
    return byResource.getOrDefault(resource, List.of());
  }
}
