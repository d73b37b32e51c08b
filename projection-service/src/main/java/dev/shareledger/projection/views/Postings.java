package dev.shareledger.projection.views;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.Rows;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The terms that each event can be found by. */
final class Postings implements Table {
  private static final String INSERT =
      """
      insert into views.postings (view_id, term, last_position, positions)
      select ?, term, last_position, positions::bigint[] from unnest(?, ?, ?) as p(term, last_position, positions)
      """;

  private final Map<String, List<Long>> positions = new HashMap<>();

  @Override
  public void add(RecordedEvent recorded) {
    Event event = recorded.event();
    long at = recorded.position();
    post(Term.TYPE, EventTypes.shortName(EventTypes.of(event)), at);
    post(Term.ACTOR, recorded.envelope().attribution().actor(), at);
    post(Term.TENANT, event.tenant(), at);
    if (event instanceof ShareAllocated allocated) {
      postClaim(allocated.claim().name(), allocated.node(), at);
      allocated
          .shares()
          .forEach(
              share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
    } else if (event instanceof ShareReleased released) {
      postClaim(released.claim(), released.node(), at);
      released
          .shares()
          .forEach(
              share -> postShare(share.id(), share.pool(), share.device(), share.deviceUuid(), at));
    } else if (event instanceof ClaimRefused refused) {
      postClaim(refused.claim().name(), refused.node(), at);
    } else if (event instanceof ObjectApplied<?> applied) {
      postObject(applied.object(), at);
    } else if (event instanceof ObjectDeleted<?> deleted) {
      postObject(deleted.object(), at);
    }
  }

  private void postClaim(String name, @Nullable String node, long at) {
    post(Term.CLAIM, name, at);
    post(Term.NODE, node, at);
  }

  private void postShare(String id, String pool, String device, @Nullable String uuid, long at) {
    post(Term.SHARE, id, at);
    post(Term.POOL, pool, at);
    post(Term.DEVICE, device, at);
    post(Term.DEVICE, uuid, at);
  }

  private void postObject(InventoryObject object, long at) {
    if (object instanceof Node node) {
      post(Term.NODE, node.name(), at);
    } else if (object instanceof ResourceSlice slice) {
      post(Term.NODE, slice.nodeName(), at);
      post(Term.POOL, slice.pool().name(), at);
      for (Device device : slice.devices()) {
        post(Term.DEVICE, device.name(), at);
        post(Term.DEVICE, device.hardwareId(), at);
      }
    }
  }

  private void post(Term term, @Nullable String value, long at) {
    if (value != null) {
      List<Long> list = positions.computeIfAbsent(term.of(value), unused -> new ArrayList<>(2));
      if (list.isEmpty() || list.get(list.size() - 1) != at) {
        list.add(at);
      }
    }
  }

  @Override
  public void write(ViewWriter writer) {
    Rows rows = new Rows("text", "int8", "text");
    positions.forEach(
        (term, list) ->
            rows.add(
                term,
                list.get(list.size() - 1),
                list.toString().replace('[', '{').replace(']', '}')));
    writer.run(INSERT, rows);
  }
}
