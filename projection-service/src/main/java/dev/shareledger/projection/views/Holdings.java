package dev.shareledger.projection.views;

import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import org.jspecify.annotations.Nullable;

/** Who held how much of what, folded from charges alone. */
final class Holdings implements Table {
  // The inner query names the holder alone, so that only the index on holders can serve it.
  private static final String END =
      """
      with v as (select ?::integer as id)
      update views.holdings h set to_position = e.position, to_time = ledger.from_micros(e.micros)
      from (
        select (
          select row from (
            select ctid as row, view_id, resource from views.holdings where holder = e.holder and to_time is null offset 0
          ) held where view_id = v.id and resource = e.resource
        ) as row, position, micros
        from v, unnest(?, ?, ?, ?) as e(holder, resource, position, micros) offset 0
      ) e where h.ctid = e.row
      """;
  private static final String INSERT =
      """
      insert into views.holdings (view_id, from_position, to_position, from_time, to_time, amount, quantity, holder, resource, tenant, basis)
      select ?, from_position, to_position, ledger.from_micros(from_micros), ledger.from_micros(to_micros),
        amount::numeric, quantity, holder, resource, tenant, basis
      from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        as h(from_position, to_position, from_micros, to_micros, amount, quantity, holder, resource, tenant, basis)
      """;

  private record Key(String holder, String resource) {}

  private record Holding(Charge charge, @Nullable String tenant, Charging.Basis basis) {}

  private final Intervals<Key, Holding> holdings = new Intervals<>();

  @Override
  public void add(RecordedEvent recorded) {
    if (recorded.event() instanceof Charging charging) {
      Stamp at = recorded.envelope().stamp();
      for (Charge charge : charging.charges()) {
        Key key = new Key(charge.holder(), charge.resource());
        holdings.end(key, at);
        if (!charge.amount().isZero()) {
          holdings.begin(key, new Holding(charge, recorded.event().tenant(), charging.basis()), at);
        }
      }
    }
  }

  @Override
  public void write(ViewWriter writer) {
    Rows endings = new Rows("text", "text", "int8", "int8");
    holdings
        .endings()
        .forEach(
            (key, at) ->
                endings.add(key.holder(), key.resource(), at.position(), ViewWriter.micros(at)));
    writer.run(END, endings);
    Rows rows =
        new Rows("int8", "int8", "int8", "int8", "text", "text", "text", "text", "text", "text");
    for (Intervals.Row<Holding> row : holdings.newRows()) {
      Charge charge = row.value().charge();
      rows.add(
          row.from().position(),
          ViewWriter.position(row.to()),
          ViewWriter.micros(row.from()),
          ViewWriter.micros(row.to()),
          charge.amount().value().toPlainString(),
          charge.amount().toString(),
          charge.holder(),
          charge.resource(),
          row.value().tenant(),
          row.value().basis().toString());
    }
    writer.run(INSERT, rows);
  }
}
