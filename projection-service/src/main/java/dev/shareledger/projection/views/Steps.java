package dev.shareledger.projection.views;

import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Step;
import dev.shareledger.ledger.format.Ending;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.Aspect;

/** Each change of a share after its grant. Nothing here reads or ends an earlier row. */
final class Steps implements Table {
  private static final String INSERT =
      """
      insert into views.steps (view_id, grant_position, position, id, aspect, state, freed_state, facts)
      select ?, grant_position, position, id, aspect, state, freed_state, facts::json
      from unnest(?, ?, ?, ?, ?, ?, ?) as s(grant_position, position, id, aspect, state, freed_state, facts)
      """;

  private final Rows rows = new Rows("int8", "int8", "text", "text", "text", "text", "text");

  @Override
  public void add(RecordedEvent recorded) {
    long at = recorded.position();
    if (recorded.event() instanceof ShareChanged changed) {
      for (ShareChanged.Change share : changed.shares()) {
        add(changed.grant(), at, share.id(), Aspect.LIFE, share.life());
        if (changed.step() == Step.RESIZED) {
          add(changed.grant(), at, share.id(), Aspect.SIZE, share.size());
        }
        DeviceStatus status = share.status();
        if (status != null && status.health() != null) {
          DeviceStatus health =
              new DeviceStatus(status.health(), status.healthMessage(), null, null, null);
          add(changed.grant(), at, share.id(), Aspect.HEALTH, health);
        }
      }
    } else if (recorded.event() instanceof AllocationEnded ended) {
      Ending ending = Ending.of(ended, recorded.envelope().attribution());
      ended.shares().forEach(share -> add(ended.grant(), at, share.id(), Aspect.ENDING, ending));
    }
  }

  private void add(long grant, long at, String id, Aspect aspect, Object facts) {
    Life life = facts instanceof Life given ? given : null;
    rows.add(
        grant,
        at,
        id,
        aspect.toString(),
        life == null ? null : life.state().toString(),
        life == null ? null : life.ended().state().toString(),
        ViewWriter.json(facts));
  }

  @Override
  public void write(ViewWriter writer) {
    writer.run(INSERT, rows);
  }
}
