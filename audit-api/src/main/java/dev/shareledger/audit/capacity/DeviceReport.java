package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.CounterBook;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The capacity of groups of devices. */
final class DeviceReport {
  private final Grouping grouping;
  private final @Nullable Target target;
  private final Map<DeviceId, Load> loads;
  private final Map<PoolId, CounterPool> pools;
  private final Appraiser appraiser = new Appraiser();

  // Fleets repeat a few layouts of partitions, and a few ways to hold them.
  private final Map<Partitions, Map<String, Figures>> layouts = new HashMap<>();

  private record SetId(PoolId pool, String name) {}

  /** What some devices add up to. */
  record Summary(long shares, long available, SortedMap<String, Figures> capacity) {}

  DeviceReport(Reading reading, List<Slot> slots, Grouping grouping, @Nullable Target target) {
    this.grouping = grouping;
    this.target = target;
    loads = Load.of(reading, slots.stream().map(Slot::id).collect(Collectors.toSet()));
    List<Earmark.Part> earmarks = Load.earmarks(reading);
    for (Earmark.Part part : earmarks) {
      Load load = loads.get(part.deviceId());
      if (load != null) {
        load.keep(part);
      }
    }
    pools =
        CounterPool.load(
            reading,
            slots.stream()
                .filter(Slot::hasCounters)
                .map(slot -> PoolId.of(slot.id()))
                .collect(Collectors.toSet()),
            earmarks.stream().map(Earmark.Part::deviceId).collect(Collectors.toSet()));
  }

  static byte[] page(
      Reading reading, Groups groups, Grouping grouping, @Nullable Target target, Paging paging) {
    Page<Groups.Group> page = groups.page(grouping, paging.key(), paging.limit());
    List<Slot> slots = page.items().stream().flatMap(group -> group.slots().stream()).toList();
    DeviceReport report = new DeviceReport(reading, slots, grouping, target);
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

  private static Map<String, BigDecimal> values(CounterSet set) {
    Map<String, BigDecimal> values = new HashMap<>();
    set.counters().forEach((name, amount) -> values.put(name, amount.value()));
    return values;
  }

  private Partitions layout(SetId set, List<Partitions.Part> parts) {
    CounterPool pool = requireNonNull(pools.get(set.pool()));
    Map<String, BigDecimal> totals = new HashMap<>();
    Map<String, BigDecimal> left = new HashMap<>();
    parts.stream()
        .flatMap(part -> part.draws().keySet().stream())
        .distinct()
        .forEach(
            name -> {
              totals.put(name, pool.total(set.name() + "/" + name).value());
              left.put(name, pool.left(set.name() + "/" + name).value());
            });
    return new Partitions(parts, totals, left);
  }

  private static void writeCounters(
      JsonGenerator out, List<CounterSet> draws, @Nullable CounterPool pool) {
    if (draws.isEmpty() || pool == null) {
      return;
    }
    out.writeObjectPropertyStart("counters");
    CounterBook.flatten(draws)
        .forEach(
            (name, takes) -> {
              out.writeObjectPropertyStart(name);
              out.writePOJOProperty("takes", takes);
              out.writePOJOProperty("total", pool.total(name));
              out.writePOJOProperty("free", pool.left(name).max(Quantity.ZERO));
              out.writeEndObject();
            });
    out.writeEndObject();
  }

  private Appraiser.Appraisal appraise(Slot slot) {
    return appraiser.appraise(
        slot, requireNonNull(loads.get(slot.id())), pools.get(PoolId.of(slot.id())));
  }

  @Nullable Rule obstacleTo(Slot slot) {
    return appraise(slot).obstacle();
  }

  Summary summarise(List<Slot> slots) {
    Sums<Figures> sums = new Sums<>(Figures::plus);
    Map<SetId, List<Partitions.Part>> partitions = new LinkedHashMap<>();
    long shares = 0;
    long available = 0;
    for (Slot slot : slots) {
      CounterPool pool = pools.get(PoolId.of(slot.id()));
      Appraiser.Appraisal device = appraise(slot);
      List<CounterSet> draws = slot.totals().consumesCounters();
      if (grouping == Grouping.DEVICE || draws.isEmpty() || pool == null || !pool.isValid()) {
        device.capacity().forEach((name, figures) -> sums.add(slot.id().driver(), name, figures));
      } else {
        // Leaving a second set aside can only loosen the bounds.
        partitions
            .computeIfAbsent(
                new SetId(PoolId.of(slot.id()), draws.get(0).name()), unused -> new ArrayList<>())
            .add(new Partitions.Part(device.capacity(), values(draws.get(0)), device.shares() > 0));
      }
      shares += device.shares();
      available += device.obstacle() == null ? 1 : 0;
    }
    partitions.forEach(
        (set, parts) ->
            layouts
                .computeIfAbsent(layout(set, parts), Partitions::figures)
                .forEach((name, figures) -> sums.add(set.pool().driver(), name, figures)));
    return new Summary(shares, available, sums.byName());
  }

  private void writeFigures(JsonGenerator out, List<Slot> slots) {
    Summary summary = summarise(slots);
    if (grouping == Grouping.DEVICE) {
      Slot slot = slots.get(0);
      LedgerJson.writeOptional(out, "obstacle", appraise(slot).obstacle());
      writeCounters(out, slot.totals().consumesCounters(), pools.get(PoolId.of(slot.id())));
    } else {
      out.writeNumberProperty("devices", slots.size());
      out.writeNumberProperty("available", summary.available());
      out.writeNumberProperty("tainted", slots.stream().filter(Slot::isTainted).count());
    }
    out.writeNumberProperty("shares", summary.shares());
    out.writeObjectPropertyStart("capacity");
    summary.capacity().forEach((name, figures) -> figures.write(out.writeName(name), target));
    out.writeEndObject();
  }
}
