package dev.shareledger.projection.views;

import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import java.util.Map;

/** Each version of each node, class and namespace, with as much of it as the reports need. */
final class ObjectVersions implements Table {
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.objects o set to_position = e.position
      from (
        select (
          select row from (
            select ctid as row, to_position from views.objects
            where view_id = v.id and kind = e.kind and name = e.name order by from_position desc limit 1
          ) newest where to_position is null
        ) as row, position
        from v, unnest(?, ?, ?) as e(kind, name, position) offset 0
      ) e where o.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.objects (view_id, from_position, to_position, kind, name, facts)
      select ?, from_position, to_position, kind, name, facts::json
      from unnest(?, ?, ?, ?, ?) as o(from_position, to_position, kind, name, facts)
      """;

  private record Key(Kind kind, String name) {}

  private final Intervals<Key, InventoryObject> objects = new Intervals<>();

  @Override
  public void add(RecordedEvent recorded) {
    Stamp at = recorded.envelope().stamp();
    if (recorded.event() instanceof ObjectApplied<?> applied
        && applied.object().kind() != Kind.RESOURCE_SLICE) {
      objects.end(keyOf(applied.object()), at);
      objects.begin(keyOf(applied.object()), applied.object(), at);
    } else if (recorded.event() instanceof ObjectDeleted<?> deleted
        && deleted.object().kind() != Kind.RESOURCE_SLICE) {
      objects.end(keyOf(deleted.object()), at);
    }
  }

  private static Key keyOf(InventoryObject object) {
    return new Key(object.kind(), object.name());
  }

  @Override
  public void write(ViewWriter writer) {
    Rows endings = new Rows("text", "text", "int8");
    objects
        .endings()
        .forEach((key, at) -> endings.add(key.kind().toString(), key.name(), at.position()));
    writer.run(END, endings);
    Rows rows = new Rows("int8", "int8", "text", "text", "text");
    for (Intervals.Row<InventoryObject> row : objects.newRows()) {
      InventoryObject object = row.value();
      rows.add(
          row.from().position(),
          ViewWriter.position(row.to()),
          object.kind().toString(),
          object.name(),
          ViewWriter.json(facts(object)));
    }
    writer.run(INSERT, rows);
  }

  private static Map<String, Object> facts(InventoryObject object) {
    if (object instanceof Node node) {
      return Map.of("unschedulable", node.unschedulable());
    }
    return object instanceof DeviceClass deviceClass
        ? Map.of("selectors", deviceClass.selectors())
        : Map.of("labels", object.labels());
  }
}
