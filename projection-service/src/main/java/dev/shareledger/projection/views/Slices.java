package dev.shareledger.projection.views;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.SliceRow;
import java.util.stream.Collectors;

/**
 * Each version of each resource slice, which gives the devices and their totals at any position.
 */
final class Slices implements Table {
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.slices s set to_position = e.position, to_time = ledger.from_micros(e.micros)
      from (
        select (
          select row from (
            select ctid as row, view_id from views.slices where name = e.name and to_time is null offset 0
          ) named where view_id = v.id
        ) as row, position, micros
        from v, unnest(?, ?, ?) as e(name, position, micros) offset 0
      ) e where s.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.slices (view_id, from_position, to_position, from_time, to_time, generation, slice_count,
        name, node, driver, pool, devices, device_names, attributes, reaches, device_nodes, counters, has_counters)
      select ?, from_position, to_position, ledger.from_micros(from_micros), ledger.from_micros(to_micros),
        generation, slice_count, name, node, driver, pool, devices::json, device_names, attributes::json,
        reaches::json, device_nodes, counters::json, has_counters
      from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        as s(from_position, to_position, from_micros, to_micros, generation, slice_count, name, node, driver, pool,
          devices, device_names, attributes, reaches, device_nodes, counters, has_counters)
      """;

  private final Intervals<String, ResourceSlice> slices = new Intervals<>();

  @Override
  public void add(RecordedEvent recorded) {
    Stamp at = recorded.envelope().stamp();
    if (recorded.event() instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      slices.end(slice.name(), at);
      slices.begin(slice.name(), slice, at);
    } else if (recorded.event() instanceof ObjectDeleted<?> deleted
        && deleted.object() instanceof ResourceSlice slice) {
      slices.end(slice.name(), at);
    }
  }

  @Override
  public void write(ViewWriter writer) {
    Rows endings = new Rows("text", "int8", "int8");
    slices.endings().forEach((name, at) -> endings.add(name, at.position(), ViewWriter.micros(at)));
    writer.run(END, endings);
    Rows rows =
        new Rows(
            "int8", "int8", "int8", "int8", "int8", "int8", "text", "text", "text", "text", "text",
            "text", "text", "text", "text", "text", "bool");
    for (Intervals.Row<ResourceSlice> row : slices.newRows()) {
      ResourceSlice slice = row.value();
      SliceRow shown = SliceRow.of(slice);
      rows.add(
          row.from().position(),
          ViewWriter.position(row.to()),
          ViewWriter.micros(row.from()),
          ViewWriter.micros(row.to()),
          slice.pool().generation(),
          slice.pool().resourceSliceCount(),
          slice.name(),
          slice.nodeName(),
          slice.driver(),
          slice.pool().name(),
          ViewWriter.json(shown.devices()),
          slice.devices().stream().map(Device::name).collect(Collectors.joining(" ")),
          ViewWriter.json(slice.devices().stream().map(Device::attributes).toList()),
          slice.nodeName() == null ? ViewWriter.json(shown.reaches()) : null,
          shown.reaches().stream()
              .map(SliceRow::nodeOf)
              .distinct()
              .collect(Collectors.joining(" ")),
          ViewWriter.jsonUnlessEmpty(shown.counters()),
          shown.hasCounters());
    }
    writer.run(INSERT, rows);
  }
}
